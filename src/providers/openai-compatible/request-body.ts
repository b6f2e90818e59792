/** The body of a chat-completions request. It holds no setting that the user did not give. */
import type { ModelRequest } from '../../agent/model.ts';
import { isObject, parseJson, writeJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import type { Message, NativeCall } from '../../definitions/values.ts';
import { functionTools } from '../remote/calls.ts';

/** What this server has been seen to refuse. */
export interface Quirks {
  refusesStreamOptions?: true;
  wantsMaxCompletionTokens?: true;
  /** DeepSeek wants it on every reply, also on a worked example or one of another model. */
  wantsReasoningContent?: true;
  /** Mistral and Groq refuse a message with a field that they do not know. */
  refusesOpaqueData?: true;
}

const NO_REASONING = /reasoning_content.{0,80}(?:passed back|missing)|missing.{0,9}reasoning_content/i;
const OPAQUE_FIELD = /messages.{0,200}\b(?:reasoning(?:_content|_details)?|extra_content)\b/s;
const NOT_ALLOWED = /unsupported|not permitted|extra_forbidden|unknown|unrecognized/i;

/**
 * No `stop` is sent: it would also fire inside reasoning and JSON strings, and some models refuse it. The
 * stream is cut on this side instead.
 */
export function requestBody(
  { temperature, maxTokens, extraBody }: RemoteDefinition,
  model: string,
  request: ModelRequest,
  quirks: Quirks,
): string {
  const { messages, stream } = request;
  const tools = functionTools(request);
  return writeJson({
    ...extraBody,
    model,
    messages: messages.map((message) => wireMessage(message, tools !== undefined, quirks)),
    stream,
    ...(stream && !quirks.refusesStreamOptions && { stream_options: { include_usage: true } }),
    ...(temperature !== undefined && { temperature }),
    ...(maxTokens && {
      [quirks.wantsMaxCompletionTokens ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
    }),
    ...(tools && { tools }),
  });
}

/** What a server's refusal teaches, beyond what was known when the request was made. */
export function quirkIn(refusal: string, known: Quirks): Quirks | undefined {
  if (!known.refusesStreamOptions && refusal.includes('stream_options'))
    return { refusesStreamOptions: true };
  if (!known.wantsMaxCompletionTokens && refusal.includes('max_completion_tokens')) {
    return { wantsMaxCompletionTokens: true };
  }
  if (!known.wantsReasoningContent && NO_REASONING.test(refusal)) return { wantsReasoningContent: true };
  if (!known.refusesOpaqueData && OPAQUE_FIELD.test(refusal) && NOT_ALLOWED.test(refusal))
    return { refusesOpaqueData: true };
  return undefined;
}

function wireMessage(message: Message, hasTools: boolean, quirks: Quirks): object {
  const { role, content } = message;
  if (message.role === 'tool') return { role, tool_call_id: message.callId, content };
  if (message.role !== 'assistant') return message;
  const { calls, providerData } = message;
  const reasoning = {
    // A space stands in for reasoning that a reply never had.
    ...(quirks.wantsReasoningContent && { reasoning_content: ' ' }),
    ...(hasTools && !quirks.refusesOpaqueData && objectIn(objectIn(providerData).echo)),
  };
  if (!calls) return { ...reasoning, role, content };
  const wireCalls = calls.map((call) => wireCall(call, quirks));
  return { ...reasoning, role, content: content || null, tool_calls: wireCalls };
}

function wireCall({ id, tool, input, providerData }: NativeCall, quirks: Quirks): object {
  // Some servers parse the arguments of earlier calls, and would refuse the whole request for a broken one.
  const args = isObject(parseJson(input)) ? input : '{}';
  const extra_content = quirks.refusesOpaqueData ? undefined : providerData;
  return { id, type: 'function', function: { name: tool, arguments: args }, extra_content };
}
