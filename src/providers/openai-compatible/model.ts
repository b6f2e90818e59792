/** Any server that speaks OpenAI's chat-completions format. */
import type { IncomingMessage } from 'node:http';
import type { Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import { isSuccess } from '../../network/request.ts';
import { endpointOf, type ModelVault, post } from '../remote/endpoint.ts';
import { readRefusal, refusalError } from '../remote/failures.ts';
import { remoteModel } from '../remote/model.ts';
import { services, withOpenaiVersion } from '../remote/services.ts';
import { readCompletion } from './completion.ts';
import { type Quirks, quirkIn, requestBody } from './request-body.ts';

export function openaiCompatibleModel(definition: RemoteDefinition, vault: ModelVault): Model {
  const { provider, maxTokens, timeoutMs } = definition;
  const open = endpointOf(definition, vault);
  let quirks: Quirks = {};

  /** Some servers have /v1 in their address and some do not, so it is added only when the other is not found. */
  async function postFindingVersion(body: string, signal: AbortSignal | undefined): Promise<IncomingMessage> {
    const endpoint = open();
    const url = endpoint.url;
    const first = await post(endpoint, body, signal, timeoutMs);
    if (first.statusCode !== 404 || withOpenaiVersion(url.pathname) === url.pathname) return first;
    const versioned = Object.assign(new URL(url), { pathname: withOpenaiVersion(url.pathname) });
    const refusal = await readRefusal(first);
    const second = await post({ ...endpoint, url: versioned }, body, signal, timeoutMs);
    if (second.statusCode === 404) {
      second.destroy();
      throw refusalError(refusal, services[provider]);
    }
    if (isSuccess(second)) endpoint.url = versioned;
    return second;
  }

  async function sendRequest(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const known = quirks;
    const body = requestBody(definition, open().model, request, known);
    const response = await postFindingVersion(body, request.signal);
    if (isSuccess(response)) {
      const end = await readCompletion(response, request.stream, listener, maxTokens);
      // A thinking model wants its reasoning back only when it is offered tools, and then that of every reply.
      return request.protocol === 'native' ? end : { ...end, providerData: undefined };
    }

    const refusal = await readRefusal(response);
    const quirk = [400, 422].includes(refusal.status) && quirkIn(refusal.body, known);
    if (!quirk) throw refusalError(refusal, services[provider]);
    quirks = { ...quirks, ...quirk };
    return sendRequest(request, listener);
  }

  return remoteModel({ name: definition.model, provider, open, sendRequest }, definition, vault.secrets);
}
