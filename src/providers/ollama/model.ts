/** Ollama, through its own API: the one that it offers in OpenAI's format cuts a long prompt in silence. */
import type { Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import { isSuccess } from '../../network/request.ts';
import { endpointOf, type ModelVault, post } from '../remote/endpoint.ts';
import { readRefusal, refusalError } from '../remote/failures.ts';
import { remoteModel } from '../remote/model.ts';
import { services } from '../remote/services.ts';
import { readReply } from './reply.ts';
import { requestBody } from './request-body.ts';

export function ollamaModel(definition: RemoteDefinition, vault: ModelVault): Model {
  const open = endpointOf(definition, vault);

  async function sendRequest(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const body = requestBody(definition, open().model, request);
    const response = await post(open(), body, request.signal, definition.timeoutMs);
    if (!isSuccess(response)) throw refusalError(await readRefusal(response), services.ollama);
    return readReply(response, request.stream, listener, definition.maxTokens);
  }

  return remoteModel(
    { name: definition.model, provider: definition.provider, open, sendRequest },
    definition,
    vault.secrets,
  );
}
