/** A step, a model request and a tool call as spans, in OpenTelemetry's conventions for generative AI. */

import { type SpanPlan, tracer } from '../context/tracing.ts';
import type { Json } from '../definitions/json.ts';
import { english } from '../definitions/reason.ts';
import type { Call, Usage } from '../definitions/records.ts';
import type { Message, NativeCall } from '../definitions/values.ts';
import type { Reply } from './ask-model.ts';
import type { Model, ModelRequest } from './model.ts';
import { type Executor, Pause, type Scope, type Start, type StepOutcome, type Tool } from './tool.ts';

/** Where the conventions have another name for a provider than its package of the AI SDK, or Ensayo, has. */
const PROVIDER_NAMES = new Map([
  ['google', 'gcp.gemini'],
  ['amazon-bedrock', 'aws.bedrock'],
  ['azure', 'azure.ai.openai'],
  ['mistral', 'mistral_ai'],
  ['xai', 'x_ai'],
]);

const modelAttributes = ({ name, provider = 'unknown', scripted }: Model) => ({
  'gen_ai.provider.name': PROVIDER_NAMES.get(provider) ?? provider,
  'gen_ai.request.model': name,
  'ensayo.scripted': scripted === true,
});

const usageAttributes = (usage: Usage) => ({
  'gen_ai.usage.input_tokens': usage.inputTokens,
  'gen_ai.usage.output_tokens': usage.outputTokens,
  'gen_ai.usage.cache_read.input_tokens': usage.cachedInputTokens,
  'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
  'ensayo.usage.estimated': usage.estimated === true,
});

const callPart = ({ id, tool: name, input }: NativeCall) => ({
  type: 'tool_call',
  id,
  name,
  arguments: input,
});

function withParts(message: Message): object {
  const { role, content } = message;
  if (role === 'tool')
    return { role, parts: [{ type: 'tool_call_response', id: message.callId, response: content }] };
  const calls = (role === 'assistant' && message.calls) || [];
  return { role, parts: [...(content ? [{ type: 'text', content }] : []), ...calls.map(callPart)] };
}

const outputMessages = (reply: { content: string; calls?: NativeCall[] }, reason: string): object[] => [
  { ...withParts({ role: 'assistant', ...reply }), finish_reason: reason },
];

function finishReason({ cutOff, tooLong, calls, meaning }: Reply): string {
  if (cutOff || tooLong) return 'length';
  return calls.length > 0 || 'calls' in meaning ? 'tool_call' : 'stop';
}

/** Every step of an agent starts here, so that each one is traced. */
export function executeTraced(executor: Executor, start: Start, scope: Scope): Promise<StepOutcome> {
  const execute = () => executor.execute(start, scope);
  return tracer ? tracer.span(stepSpan(executor, start, scope), execute) : execute();
}

function stepSpan({ model }: Executor, start: Start, { ledger, parentId }: Scope): SpanPlan<StepOutcome> {
  // A nested agent goes by the name of the tool that it is.
  const name = ledger.toolsUsed.find(({ id }) => id === parentId)?.tool;
  return {
    name: name ? `invoke_agent ${name}` : 'invoke_agent',
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': name,
      ...(model && modelAttributes(model)),
    },
    content: (outcome) => ({
      'gen_ai.input.messages':
        'input' in start ? [withParts({ role: 'user', content: start.input })] : undefined,
      'gen_ai.output.messages':
        outcome?.status === 'answered' ? outputMessages({ content: outcome.output }, 'stop') : undefined,
    }),
    ended({ status, error }, span, tracer) {
      span.setAttribute('ensayo.status', status);
      if (status === 'failed' || status === 'max_iterations')
        tracer.fail(span, status, error && english(error));
    },
  };
}

export function chatSpan(model: Model, { messages, stream }: ModelRequest): SpanPlan<Reply> {
  return {
    name: `chat ${model.name}`,
    isClient: !model.scripted && model.provider !== 'local',
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.request.stream': stream,
      ...modelAttributes(model),
    },
    content: (reply) => ({
      'gen_ai.input.messages': messages.map(withParts),
      'gen_ai.output.messages':
        reply && outputMessages({ content: reply.text, calls: reply.calls }, finishReason(reply)),
    }),
    ended(reply, span) {
      if (reply.replayed) span.setAttribute('ensayo.replayed', true);
      else if (reply.usage) span.setAttributes(usageAttributes(reply.usage));
      span.setAttribute('gen_ai.response.finish_reasons', [finishReason(reply)]);
    },
  };
}

export function callSpan({ name, marks }: Tool, input: Json): SpanPlan<Call | Pause> {
  return {
    name: `execute_tool ${name}`,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.type': 'function',
      'ensayo.simulated': marks?.simulated === true,
      'ensayo.answered_by': marks?.answeredBy,
    },
    content: (call) => ({
      'gen_ai.tool.call.arguments': input,
      'gen_ai.tool.call.result': call instanceof Pause ? undefined : call?.output,
    }),
    ended(call, span, tracer) {
      if (call instanceof Pause) {
        span.setAttribute('ensayo.status', 'awaiting_approval');
        return;
      }
      span.setAttribute('gen_ai.tool.call.id', call.id);
      if (!call.ok) tracer.fail(span, call.notMade ? 'not_made' : 'tool_error', call.error);
    },
  };
}
