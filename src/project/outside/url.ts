/** An outside agent behind a chat-completions URL. It is asked once: by the time it fails, it may have called tools. */
import type { IncomingMessage } from 'node:http';
import { expectSecrets, openAddress, openHeaders, openSecret, type Vault } from '../../agent/secrets.ts';
import { invalid, messageOf } from '../../definitions/errors.ts';
import type { ExternalAgentDefinition } from '../../definitions/external.ts';
import { writeJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { AddressRefusal } from '../../network/address-refusal.ts';
import { httpUrl, isSuccess, type OutgoingRequest, readText, send } from '../../network/request.ts';
import { readCompletion } from '../../providers/openai-compatible/completion.ts';
import type { OutsideReply } from './executor.ts';
import type { Ask } from './through-gateway.ts';

type Definition = ExternalAgentDefinition & { url: string };

const REFUSAL_BYTES = 64 * 1024;
const NOT_HTTP = 'must start with http:// or https://.';

export function urlAgent(definition: Definition, vault: Vault): Ask {
  const { url, headers, apiKey = '' } = definition;
  if (!url.includes('${') && !httpUrl(url)) throw invalid(['url'], `This ${NOT_HTTP}`);
  expectSecrets(vault, { address: url, headers, keys: [apiKey] });

  return async (turn) => {
    let place = '';
    try {
      const request = requestFor(definition, vault, turn);
      place = `at ${request.url.origin} `;
      const response = await send(request).catch((error: unknown) => {
        if (error instanceof AddressRefusal) throw new Error(`was not asked: ${error.message}`);
        throw new Error(`could not be reached: ${messageOf(error)}. Check "url", and that it is running.`);
      });
      return await replyIn(response);
    } catch (error) {
      throw new Error(`${place || 'could not be asked: '}${messageOf(error)}`);
    }
  };
}

function requestFor(
  { url: address, model = 'agent', apiKey = '', headers }: Definition,
  vault: Vault,
  { messages, toolsUrl, signal }: Parameters<Ask>[0],
): OutgoingRequest {
  const url = httpUrl(openAddress(vault, address));
  if (!url) throw new Error(`its "url" ${NOT_HTTP}`);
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
    const body = await readText(response, REFUSAL_BYTES).catch(messageOf);
    throw new Error(`answered HTTP ${response.statusCode}. It said: ${body}`);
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
  const { calls, cutOff, usage } = await readCompletion(response, false, listener, undefined).catch(
    (error: unknown) => {
      throw new Error(messageOf(error).replace('"baseUrl" and "provider"', '"url"'));
    },
  );
  if (text.length > limits.replyChars) throw new Error(`sent over ${limits.replyChars} characters.`);
  if (calls.length > 0)
    throw new Error(
      'replied with tool calls. It has to make them itself, at the address in Ensayo-Tools-Url.',
    );
  return { text, cutOff, usage };
}
