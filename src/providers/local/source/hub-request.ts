/** Requests to Hugging Face, or to the hub that HF_ENDPOINT names. */
import { existsSync, readFileSync } from 'node:fs';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../../definitions/errors.ts';
import { httpUrl, isSuccess, SilenceError, send } from '../../../network/request.ts';
import { isTransientStatus, requestedWaitMs, TransientError, withRetries } from '../../../network/retry.ts';
import { ModelProblem } from '../convert/problem.ts';

const MOST_REDIRECTS = 10;
const RETRIES = 3;
const DEFAULT_SILENCE_SECONDS = 60;

export const notDownloaded = (explanation: string): ModelProblem =>
  new ModelProblem(`could not be downloaded: ${explanation}`);

/** The hub answered, and the answer was no. */
export class HubRefusal extends ModelProblem {
  readonly status: number;

  constructor(host: string, { statusCode = 0, headers }: IncomingMessage) {
    super(`could not be downloaded: ${host} answered ${statusCode}. ${adviceFor(statusCode, headers)}`);
    this.status = statusCode;
  }
}

function adviceFor(status: number, headers: IncomingHttpHeaders): string {
  if (headers['x-error-code'] === 'GatedRepo')
    return "The model is gated: accept its terms on its page, and set HF_TOKEN to that account's token.";
  if (status === 404) return 'Check the name, which is hf:OWNER/REPO. For a private model, set HF_TOKEN.';
  if (status === 401 || status === 403)
    return 'Check the name. For a private or gated model, set HF_TOKEN to a token that may read it. If this network blocks the hub, set HF_ENDPOINT to a mirror, or give a file or a folder instead.';
  return 'Check the name, and HF_ENDPOINT if it is set.';
}

function hubUrl(path: string): URL {
  const endpoint = process.env.HF_ENDPOINT || 'https://huggingface.co';
  const url = httpUrl(`${endpoint.replace(/\/+$/, '')}/${path}`);
  if (!url) throw notDownloaded('HF_ENDPOINT must start with http:// or https://.');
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

const TRY_AGAIN = 'Try again: a download goes on from where it stopped.';

/** For an error of the connection, before or during a response. */
export function connectionFailure(error: unknown, host = hubUrl('').host): Error {
  if (error instanceof SilenceError)
    return notDownloaded(`nothing came from ${host} for ${silenceSeconds()} s. ${TRY_AGAIN}`);
  const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new TransientError(
    `the connection to ${host} failed (${reason}). Check the network, and HTTPS_PROXY if you need a proxy. ${TRY_AGAIN} With no network, give a file or a folder instead.`,
  );
}

/** Tries a few more times after a failure that may pass. */
export async function withHubRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  let failure: unknown;
  const noted = () =>
    attempt().catch((error: unknown) => {
      failure = error;
      throw error;
    });
  return withRetries({ maxRetries: RETRIES, signal: undefined }, noted).catch((error: unknown) => {
    throw failure instanceof TransientError ? notDownloaded(messageOf(error)) : error;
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
    const {
      statusCode: status = 0,
      headers: { location },
    } = response;
    const next = status < 400 && location ? httpUrl(location, url) : undefined;
    if (next) url = next;
    // A token that has expired must not keep a public model out of reach.
    else if (status === 401 && signed) token = undefined;
    else if (!isTransientStatus(status)) throw new HubRefusal(url.host, response);
    else
      throw new TransientError(
        `${url.host} answered ${status}. ${TRY_AGAIN}`,
        requestedWaitMs(response.headers, ''),
      );
  }
  throw notDownloaded(`${url.host} redirects without end. Check HF_ENDPOINT.`);
}
