/** The `fetch` that a provider's SDK is given. It adds what the SDK has no setting for. */
import { failure } from '../../definitions/failures.ts';
import { isObject, type JsonObject, mapValues, parseJson, writeJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import { unmaskText } from '../../definitions/masked-json.ts';
import { sendAsFetch } from '../../network/fetch.ts';
import { maskingBody } from '../../network/masked-body.ts';
import type { ModelEndpoint } from '../remote/endpoint.ts';
import { WIRE_LIMIT } from '../remote/model.ts';
import { ARGUMENT_KEYS } from './long-numbers.ts';

export function fetchFor(
  { url: baseUrl, guard }: ModelEndpoint,
  extraBody: JsonObject | undefined,
): typeof fetch {
  return async (resource, options = {}) => {
    const url = new URL(String(resource));
    for (const [name, value] of baseUrl.searchParams) url.searchParams.append(name, value);
    const headers = new Headers([...new Headers(options.headers)].filter(([, value]) => value !== ''));
    if (baseUrl.username && !headers.has('authorization')) {
      const login = decodeURIComponent(`${baseUrl.username}:${baseUrl.password}`);
      headers.set('authorization', `Basic ${Buffer.from(login).toString('base64')}`);
    }
    const written = unmaskText(String(options.body));
    const body = extraBody ? writeJson(merged(objectIn(parseJson(written)), extraBody)) : written;

    const response = await sendAsFetch(url, { ...options, headers, body }, { guard }).catch(
      (cause: unknown) => {
        // This is how the SDK knows a server that could not be reached.
        throw new TypeError('fetch failed', { cause });
      },
    );
    const masked = response.body?.pipeThrough(limited()).pipeThrough(maskingBody(ARGUMENT_KEYS));
    return new Response(masked, response);
  };
}

/** Gemini keeps its settings in one object, so an object is added to and not replaced. */
function merged(body: JsonObject, extra: JsonObject): JsonObject {
  const added = mapValues(extra, (value, key) =>
    isObject(value) ? { ...objectIn(body[key]), ...value } : value,
  );
  return { ...body, ...added };
}

function limited(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > WIRE_LIMIT) throw failure('models.tooManyBytes', { limit: WIRE_LIMIT });
      controller.enqueue(chunk);
    },
  });
}
