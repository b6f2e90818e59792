/** Requests to Hugging Face, or to the hub that HF_ENDPOINT names. */

import { existsSync, readFileSync } from 'node:fs';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { reasonOf } from '../../../definitions/errors.ts';
import { CallFailure, causeOf, failure } from '../../../definitions/failures.ts';
import { type Reason, type ReasonOrText, reason } from '../../../definitions/reason.ts';
import { httpUrl, isSuccess, SilenceError, send } from '../../../network/request.ts';
import { isTransientStatus, requestedWaitMs, TransientError, withRetries } from '../../../network/retry.ts';

const MOST_REDIRECTS = 10;
const RETRIES = 3;
const DEFAULT_SILENCE_SECONDS = 60;

export const notDownloaded = (why: ReasonOrText): CallFailure => failure('local.notDownloaded', { why });

/** The hub refused the request, and would refuse it again. */
export class HubRefusal extends CallFailure {
  readonly status: number;

  constructor(host: string, { statusCode: status = 0, headers }: IncomingMessage) {
    const why = reason('local.hubAnswered', { host, status, advice: adviceFor(status, headers) });
    super(reason('local.notDownloaded', { why }));
    this.status = status;
  }
}

function adviceFor(status: number, headers: IncomingHttpHeaders): Reason {
  if (headers['x-error-code'] === 'GatedRepo') return reason('local.gated');
  if (status === 404) return reason('local.checkName');
  if (status === 401 || status === 403) return reason('local.checkAccess');
  return reason('local.checkEndpoint');
}

function hubUrl(path: string): URL {
  const endpoint = process.env.HF_ENDPOINT || 'https://huggingface.co';
  const url = httpUrl(`${endpoint.replace(/\/+$/, '')}/${path}`);
  if (!url) throw notDownloaded(reason('local.endpointNotHttp'));
  return url;
}

/** HF_TOKEN, or the token that the hub's own command saved at login. */
function hubToken(): string | undefined {
  const { HF_TOKEN, HF_TOKEN_PATH, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  const file = HF_TOKEN_PATH || join(home, 'token');
  return (HF_TOKEN ?? (existsSync(file) ? readFileSync(file, 'utf8') : undefined))?.trim();
}

const silenceSeconds = (): number => Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT) || DEFAULT_SILENCE_SECONDS;

const TRY_AGAIN = reason('local.tryAgain');

/** For an error of the connection, before or during a response. */
export function connectionFailure(error: unknown, host = hubUrl('').host): Error {
  if (error instanceof SilenceError)
    return notDownloaded(reason('local.hubSilent', { host, seconds: silenceSeconds(), advice: TRY_AGAIN }));
  return new TransientError(
    reason('local.connectionFailed', { host, cause: causeOf(error), advice: TRY_AGAIN }),
  );
}

/** Tries a few more times after a failure that may pass. */
export async function withHubRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  return withRetries({ maxRetries: RETRIES, signal: undefined }, attempt).catch((error: unknown) => {
    const why = reasonOf(error);
    const asksLongWait = typeof why !== 'string' && why.code === 'network.longWait';
    throw error instanceof TransientError || asksLongWait ? notDownloaded(why) : error;
  });
}

export interface HubResponse {
  response: IncomingMessage;
  /** Those of every response on the way. The hub describes a large file in its redirect to the file's store. */
  headers: IncomingHttpHeaders;
}

/** Follows redirects, and gives the token to the hub alone. Throws unless the answer is a success. */
export async function askHub(
  path: string,
  { method = 'GET', headers = {} }: { method?: string; headers?: Record<string, string> } = {},
): Promise<HubResponse> {
  let url = hubUrl(path);
  const { origin } = url;
  let token = hubToken();
  let seen: IncomingHttpHeaders = {};
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const signed = token && url.origin === origin ? { authorization: `Bearer ${token}` } : undefined;
    const response = await send({
      url,
      method,
      headers: { ...headers, ...signed },
      signal: undefined,
      silenceMs: silenceSeconds() * 1000,
      guard: undefined,
    }).catch((error: unknown) => {
      throw connectionFailure(error, url.host);
    });
    seen = { ...seen, ...response.headers };
    if (isSuccess(response)) return { response, headers: seen };
    response.destroy();
    const status = response.statusCode ?? 0;
    const { location } = response.headers;
    const next = status < 400 && location ? httpUrl(location, url) : undefined;
    if (next) url = next;
    // A token that has expired must not keep a public model out of reach.
    else if (status === 401 && signed) token = undefined;
    else if (!isTransientStatus(status)) throw new HubRefusal(url.host, response);
    else
      throw new TransientError(
        reason('local.hubAnswered', { host: url.host, status, advice: TRY_AGAIN }),
        requestedWaitMs(response.headers, ''),
      );
  }
  throw notDownloaded(reason('local.endlessRedirects', { host: url.host }));
}
