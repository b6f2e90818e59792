/** Every request to the server. One that finds the session ended waits for a new sign-in, and is then sent again. */
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { readJson, writeJson } from '../../../src/definitions/json.ts';
import { sharedValue } from '../ui/shared-value.ts';
import { problemIn, unreachable } from './problem.ts';

/** The id of the organisation that this tab works in. */
export const organisation = sharedValue('');
export const hasExpired = sharedValue(false);

export interface Sending {
  /** JSON, or a file. */
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Escapes each name that stands in an address. */
export const path = (fixed: TemplateStringsArray, ...names: (string | number)[]): string =>
  String.raw(fixed, ...names.map(encodeURIComponent));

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
async function send(method: string, address: string, sending: Sending = {}): Promise<Response> {
  const { body, headers, signal } = sending;
  const isSignIn = address.startsWith('/api/auth/');
  const response = await fetch(isSignIn ? address : `/api/v1${address}`, {
    method,
    signal,
    headers: { 'ensayo-organisation': organisation.get(), ...headers },
    body: body instanceof Blob ? body : writeJson(body),
  }).catch((error: unknown) => Promise.reject(signal?.aborted ? error : unreachable()));
  if (response.ok) return response;
  if (response.status === 401 && !isSignIn) return signedInAgain().then(() => send(method, address, sending));
  // What is not one of Ensayo's problems comes from a proxy.
  throw await response.json().then(problemIn).catch(unreachable);
}

export async function request<Answer>(method: string, address: string, sending?: Sending): Promise<Answer> {
  const response = await send(method, address, sending);
  if (response.status === 204) return undefined as Answer;
  const answer = readJson<Answer & { meta?: { etag?: string | undefined } }>(await response.text());
  // A read that has no `meta.etag` of its own, such as a connector's simulated versions, is saved with this one.
  if (answer?.meta) answer.meta.etag ??= response.headers.get('etag') ?? undefined;
  return answer;
}

export async function* events<Data>(
  method: string,
  address: string,
  sending?: Sending,
): AsyncGenerator<Data> {
  const { body } = await send(method, address, sending);
  const reader = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await reader?.read(); next?.value; next = await reader?.read())
    yield readJson(next.value.data);
}

/** A plain link cannot carry the header that names the organisation. */
export async function download(address: string, name: string): Promise<void> {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await (await send('GET', address)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
