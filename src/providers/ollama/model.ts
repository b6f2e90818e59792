/** Ollama, through its own API: the one that it offers in OpenAI's format silently cuts a long prompt. */
import type { Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { writeJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import type { Message } from '../../definitions/values.ts';
import { isSuccess } from '../../network/request.ts';
import { argumentsOf, functionTools } from '../remote/calls.ts';
import { endpointOf, type ModelVault, post } from '../remote/endpoint.ts';
import { readRefusal, refusalError } from '../remote/failures.ts';
import { remoteModel } from '../remote/model.ts';
import { services } from '../remote/services.ts';
import { readReply } from './reply.ts';

export function ollamaModel(definition: RemoteDefinition, vault: ModelVault): Model {
  const open = endpointOf(definition, vault);

  async function sendRequest(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const body = requestBody(definition, open().model, request);
    const response = await post(open(), body, request.signal, definition.timeoutMs);
    if (!isSuccess(response)) throw refusalError(await readRefusal(response), services.ollama);
    return readReply(response, request.stream, listener, definition.maxTokens);
  }

  const { model: name, provider } = definition;
  return remoteModel({ name, provider, open, sendRequest }, definition, vault.secrets);
}

function requestBody(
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
    options: { num_ctx: contextTokens, num_predict: maxTokens, temperature, ...objectIn(extraBody?.options) },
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
    return { role, content, thinking: objectIn(message.providerData).thinking, tool_calls: calls };
  });
}
