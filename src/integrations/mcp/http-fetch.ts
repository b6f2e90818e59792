/** The `fetch` that the SDK's HTTP transport is given: it adds credentials, and bounds what comes back. */

import type { FetchLike } from '@modelcontextprotocol/client';
import { openHeaders, type Vault } from '../../agent/secrets.ts';
import { onAbort } from '../../context/abort.ts';
import { AddressRefusal } from '../../definitions/address-guard.ts';
import type { McpDefinition } from '../../definitions/connector.ts';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { CallFailure, causeOf } from '../../definitions/failures.ts';
import { mapValues } from '../../definitions/json.ts';
import { unmaskText } from '../../definitions/masked-json.ts';
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import { sendAsFetch } from '../../network/fetch.ts';
import { maskingBody } from '../../network/masked-body.ts';
import type { Authenticator } from '../http/auth.ts';
import { Unanswered } from './failures.ts';
import { MESSAGE_BYTES, TOO_LARGE, VALUE_KEYS } from './link.ts';

export interface FetchSettings {
  subject: Reason;
  headers: McpDefinition['headers'];
  auth: Authenticator;
  vault: Vault;
  /** Both are told the body of the request whose response it is. */
  onStream(requestBody: unknown): void;
  onTooLarge(requestBody: unknown): void;
}

/** The request may have arrived, unless the connection was never made. */
function networkError(subject: Reason, error: unknown): EnsayoError {
  const wasSent = error instanceof EnsayoError || !/^(?:connect|getaddrinfo) /.test(messageOf(error));
  const fault = reason(wasSent ? 'mcp.noAnswer' : 'mcp.unreachable', { cause: causeOf(error) });
  return new (wasSent ? Unanswered : EnsayoError)('unreachable', sentences(subject, fault));
}

export function mcpFetch(settings: FetchSettings): FetchLike {
  return async (address, init = {}) => {
    // The stream of a server's own notices would keep an idle program alive, and nothing here reads them.
    const isListening = init.method === 'GET' && !new Headers(init.headers).has('last-event-id');
    if (isListening) return new Response(null, { status: 405 });

    const response = await exchange(address, init, settings);
    if (response.status !== 401 || !settings.auth.forget) return response;
    // A request that was refused had no effect, so it can be made again with a new token.
    await response.text();
    settings.auth.forget();
    return exchange(address, init, settings);
  };
}

async function exchange(
  address: string | URL,
  init: RequestInit,
  settings: FetchSettings,
): Promise<Response> {
  const { subject, auth, vault, onStream, onTooLarge } = settings;
  const given = openHeaders(vault, settings.headers);
  const credentials = await auth.credentials();
  const url = new URL(address);
  for (const [name, value] of Object.entries(credentials.query ?? {})) url.searchParams.set(name, value);
  const headers = {
    ...given,
    ...credentials.headers,
    ...mapValues(Object.fromEntries(new Headers(init.headers)), unmaskText),
    'accept-encoding': 'identity',
  };

  const stop = new AbortController();
  onAbort(init.signal ?? undefined, () => stop.abort());
  const sent = typeof init.body === 'string' ? unmaskText(init.body) : init.body;
  const request = { ...init, headers, body: sent, signal: stop.signal };
  const connection = { guard: vault.guard, newConnection: true };
  const response = await sendAsFetch(url, request, connection).catch((error: unknown) => {
    throw error instanceof AddressRefusal ? error : networkError(subject, error);
  });

  if (/^text\/event-stream/i.test(response.headers.get('content-type') ?? '')) onStream(init.body);

  let bytes = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      if (bytes <= MESSAGE_BYTES) return stream.enqueue(chunk);
      onTooLarge(init.body);
      stop.abort();
      stream.error(new CallFailure(TOO_LARGE));
    },
  });
  // The request is aborted instead: cancelling a stream made from one of Node's can throw where nothing catches.
  const body = response.body?.pipeThrough(bounded, { preventCancel: true });
  return new Response(body?.pipeThrough(maskingBody(VALUE_KEYS)), response);
}
