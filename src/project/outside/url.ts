/** An outside agent behind a chat-completions URL. It is asked once: by the time it fails, it may have called tools. */

import type { IncomingMessage } from 'node:http';
import { expectSecrets, openAddress, openHeaders, openSecret, type Vault } from '../../agent/secrets.ts';
import { AddressRefusal } from '../../definitions/address-guard.ts';
import { invalid } from '../../definitions/errors.ts';
import type { ExternalAgentDefinition } from '../../definitions/external.ts';
import { causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { writeJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { httpUrl, isSuccess, type OutgoingRequest, readText, send } from '../../network/request.ts';
import { readCompletion } from '../../providers/openai-compatible/completion.ts';
import type { AskOutsideAgent, OutsideReply } from './executor.ts';

type Definition = ExternalAgentDefinition & { url: string };

const REFUSAL_BYTES = 64 * 1024;

export function urlAgent(definition: Definition, vault: Vault): AskOutsideAgent {
  const { url, headers, apiKey = '' } = definition;
  if (!url.includes('${') && !httpUrl(url)) throw invalid(['url'], reason('integrations.mustBeHttp'));
  expectSecrets(vault, { address: url, headers, keys: [apiKey] });

  return async (turn) => {
    let origin: string | undefined;
    try {
      const request = requestFor(definition, vault, turn);
      origin = request.url.origin;
      const response = await send(request).catch((error: unknown) => {
        if (error instanceof AddressRefusal) throw failure('integrations.notAsked', { cause: error.reason });
        throw failure('integrations.outsideUnreachable', { cause: causeOf(error) });
      });
      return await replyIn(response);
    } catch (error) {
      const fault = causeOf(error);
      throw origin
        ? failure('integrations.faultAt', { origin, fault })
        : failure('integrations.couldNotAsk', { fault });
    }
  };
}

function requestFor(
  { url: address, model = 'agent', apiKey = '', headers }: Definition,
  vault: Vault,
  { messages, toolsUrl, signal }: Parameters<AskOutsideAgent>[0],
): OutgoingRequest {
  const url = httpUrl(openAddress(vault, address));
  if (!url) throw failure('integrations.urlMustBeHttp');
  url.pathname = url.pathname.replace(/(\/v\d+)\/?$/, '$1/chat/completions');
  const key = openSecret(vault, apiKey).trim();
  return {
    url,
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(key && { authorization: `Bearer ${key}` }),
      ...openHeaders(vault, headers),
      'ensayo-tools-url': toolsUrl,
    },
    body: writeJson({ model: vault.expand(model), messages, stream: false }),
    signal,
    guard: vault.guard,
    newConnection: true,
  };
}

async function replyIn(response: IncomingMessage): Promise<OutsideReply> {
  if (!isSuccess(response)) {
    const body = await readText(response, REFUSAL_BYTES).then(theirWords, causeOf);
    throw failure('integrations.outsideRefused', { status: String(response.statusCode), said: body });
  }
  let text = '';
  const listener = {
    text(piece: string): boolean {
      text += piece;
      return text.length <= limits.replyChars;
    },
    reasoning: () => true,
    restart() {},
  };
  const completion = readCompletion(response, false, listener, undefined);
  const { calls, cutOff, usage } = await completion.catch((error: unknown) => {
    const fault = causeOf(error);
    if (typeof fault === 'string' || fault.code !== 'models.wrongFormat') throw error;
    // A model's message would name settings that an outside agent does not have.
    throw failure('integrations.outsideWrongFormat', { sent: fault.values?.sent ?? '' });
  });
  if (text.length > limits.replyChars)
    throw failure('integrations.sentTooMuch', { limit: limits.replyChars });
  if (calls.length > 0) throw failure('integrations.repliedWithCalls');
  return { text, cutOff, usage };
}
