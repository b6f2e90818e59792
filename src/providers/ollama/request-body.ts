/** The body of a request to Ollama's /api/chat. */
import type { ModelRequest } from '../../agent/model.ts';
import { writeJson } from '../../definitions/json.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import type { Message } from '../../definitions/values.ts';
import { argumentsOf, functionTools } from '../remote/calls.ts';
import { fields } from '../remote/fields.ts';

export function requestBody(
  { temperature, maxTokens, contextTokens, extraBody }: RemoteDefinition,
  model: string,
  request: ModelRequest,
): string {
  return writeJson({
    ...extraBody,
    model,
    messages: wireMessages(request.messages),
    tools: functionTools(request),
    stream: request.stream,
    // Or else it drops the start of a prompt that is too long, and more of it as the reply grows.
    truncate: false,
    shift: false,
    options: { num_ctx: contextTokens, num_predict: maxTokens, temperature, ...fields(extraBody?.options) },
  });
}

function wireMessages(messages: readonly Message[]): object[] {
  const toolsById = new Map<string | undefined, string>();
  return messages.map((message) => {
    const { role, content } = message;
    if (message.role === 'tool')
      return { role, content, tool_name: toolsById.get(message.callId), tool_call_id: message.callId };
    if (message.role !== 'assistant' || !message.calls) return { role, content };

    for (const { id, tool } of message.calls) toolsById.set(id, tool);
    const calls = message.calls.map((call, index) => ({
      id: call.id,
      function: { index, name: call.tool, arguments: argumentsOf(call) },
    }));
    return { role, content, thinking: fields(message.providerData).thinking, tool_calls: calls };
  });
}
