/** The body of a chat-completions request. It holds no setting that the user did not give. */
import type { ModelRequest } from '../../agent/model.ts';
import { isObject, parseJson } from '../../definitions/json.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import type { Message, NativeCall } from '../../definitions/values.ts';
import { functionTools } from '../remote/calls.ts';

/** What this server has been seen to refuse. */
export interface Quirks {
  refusesStreamOptions: boolean;
  wantsMaxCompletionTokens: boolean;
}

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
  return JSON.stringify({
    ...extraBody,
    model,
    messages: messages.map(wireMessage),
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
export function quirkIn(refusal: string, known: Quirks): Partial<Quirks> | undefined {
  if (!known.refusesStreamOptions && refusal.includes('stream_options'))
    return { refusesStreamOptions: true };
  if (!known.wantsMaxCompletionTokens && refusal.includes('max_completion_tokens')) {
    return { wantsMaxCompletionTokens: true };
  }
  return undefined;
}

function wireMessage(message: Message): object {
  const { role, content } = message;
  if (message.role === 'tool') return { role, tool_call_id: message.callId, content };
  if (message.role !== 'assistant') return message;
  const { calls, providerData } = message;
  if (!calls) return { role, content };
  const echoed = isObject(providerData) && isObject(providerData.echo) ? providerData.echo : {};
  return { ...echoed, role, content: content || null, tool_calls: calls.map(wireCall) };
}

function wireCall({ id, tool, input, providerData }: NativeCall): object {
  // Some servers parse the arguments of earlier calls, and would refuse the whole request for a broken one.
  const args = isObject(parseJson(input)) ? input : '{}';
  return { id, type: 'function', function: { name: tool, arguments: args }, extra_content: providerData };
}
