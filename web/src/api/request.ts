/** Every request to the server. One that finds the session ended waits for a new sign-in, and is then sent again. */

import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { HttpMethod } from '../../../src/definitions/api/answers.ts';
import type { ChatEvent } from '../../../src/definitions/api/live.ts';
import { readJson, writeJson } from '../../../src/definitions/json.ts';
import { sharedValue } from '../ui/shared-value.ts';
import type { Address, AddressFor, AnswerAt } from './address.ts';
import { problemIn, unreachable } from './problem.ts';

/** The id of the organisation that this tab works in. */
export const organisation = sharedValue('');
export const hasExpired = sharedValue(false);

export interface Sending {
  /** JSON, or a file. */
  body?: unknown;
  /** The ETag of the version that a PUT replaces, or null if there must be none yet. */
  etag?: string | null;
  signal?: AbortSignal;
}

const failAsUnreachable = (): Promise<never> => Promise.reject(unreachable());

function signedInAgain(): Promise<void> {
  hasExpired.set(true);
  return new Promise((resolve) => {
    const stop = hasExpired.subscribe(() => {
      if (hasExpired.get()) return;
      stop();
      resolve();
    });
  });
}

/** `address` is under /api/v1, unless it starts with /api/auth. */
async function send(method: HttpMethod, address: string, sending: Sending = {}): Promise<Response> {
  const { body, etag, signal } = sending;
  const headers = new Headers({ 'ensayo-organisation': organisation.get() });
  if (etag === null) headers.set('if-none-match', '*');
  else if (etag !== undefined) headers.set('if-match', etag);
  const isSignIn = address.startsWith('/api/auth/');
  const response = await fetch(isSignIn ? address : `/api/v1${address}`, {
    method,
    signal,
    headers,
    body: body instanceof Blob ? body : writeJson(body),
  }).catch((error: unknown) => Promise.reject(signal?.aborted ? error : unreachable()));
  if (response.ok) return response;
  if (response.status === 401 && !isSignIn) return signedInAgain().then(() => send(method, address, sending));
  // A body that is not one of Ensayo's problems comes from a proxy, so the server counts as unreachable.
  throw await response.json().then(problemIn).catch(unreachable);
}

export async function request<Method extends HttpMethod, At extends AddressFor<Method>>(
  method: Method,
  address: At,
  sending?: Sending,
): Promise<AnswerAt<Method, At>> {
  const response = await send(method, address, sending);
  // A body may break off, or be a proxy's own page. The browser would say so in English.
  const reading = response
    .text()
    .then((text) => readJson<AnswerAt<Method, At>>(response.status === 204 ? 'null' : text));
  return reading.catch(failAsUnreachable);
}

export async function* chatEvents(
  address: Address<'/conversations/{id}/messages'>,
  sending: Sending,
): AsyncGenerator<ChatEvent> {
  const { body } = await send('POST', address, sending);
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await reader?.read(); next?.value; next = await reader?.read())
    yield readJson(next.value.data);
}

/** A plain link cannot carry the header that names the organisation. */
export async function download(address: AddressFor<'GET'>, name: string): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await (await send('GET', address)).blob().catch(failAsUnreachable));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
