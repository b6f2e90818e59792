/** What every model on a server has in common: a pace, retries, and errors that name it and hold no secret. */
import { estimateInputTokens, type Model, type ModelRequest, type ReplyEnd } from '../../agent/model.ts';
import type { Secrets } from '../../agent/secrets.ts';
import { ModelError, messageOf } from '../../definitions/errors.ts';
import { limits } from '../../definitions/limits.ts';
import type { RequestSettings } from '../../definitions/model.ts';
import { clip } from '../../definitions/text.ts';
import { withRetries } from '../../network/retry.ts';
import { traitsOf } from '../traits.ts';
import type { Attempt } from './attempt.ts';
import { countingEarlyCloses } from './early-close.ts';
import { fitted } from './fit/fit.ts';
import { Pace } from './pace.ts';
import { withRejectedCalls } from './rejected-call.ts';
import { withoutStaleReasoning } from './stale-reasoning.ts';

export interface Client {
  name: string;
  provider: string;
  /** Reads the settings, and throws if they will not do. */
  open(): { model: string; url?: URL };
  attempt: Attempt;
}

/** JSON may spell one character of a reply with six. */
export const WIRE_LIMIT = limits.replyChars * 6;
/** How long to wait, after the last word, for the usage and the end of the response. */
export const LINGER_MS = 2000;
const LONGEST_MESSAGE = 1000;

export function remoteModel(client: Client, settings: RequestSettings, secrets: Secrets): Model {
  const { maxRetries, contextTokens, price } = settings;
  const pace = new Pace(maxRetries);
  const counted = countingEarlyCloses(withRejectedCalls(client.attempt), price !== undefined);
  const ask = fitted(withoutStaleReasoning(counted), client.provider, () => client.open().model);
  return {
    name: client.name,
    provider: client.provider,
    ...traitsOf(settings),
    prepare: async () => void client.open(),
    async reply(request, listener) {
      const { model, url } = client.open();
      const { signal } = request;
      let tries = 0;
      const attempt = (): Promise<ReplyEnd> => {
        if (tries++ > 0) listener.restart();
        return ask(request, listener);
      };
      try {
        checkFits(request, contextTokens);
        const end = await withRetries({ maxRetries, signal }, () => pace.send(attempt, signal));
        return end.fault ? { ...end, calls: [], fault: secrets.hideIn(end.fault) } : end;
      } catch (error) {
        const message = `The model "${model}" ${url ? `at ${url.origin} ` : ''}${messageOf(error)}`;
        throw new ModelError(clip(secrets.hideIn(message), LONGEST_MESSAGE));
      }
    },
  };
}

/** Some servers drop the start of a prompt that is too long, and say nothing. */
function checkFits(request: ModelRequest, contextTokens: number | undefined): void {
  if (contextTokens === undefined) return;
  const tokens = estimateInputTokens(request);
  if (tokens <= contextTokens) return;
  throw new Error(
    `was not asked: the request has about ${tokens} tokens, and "contextTokens" is ${contextTokens}.`,
  );
}

/** Some servers say "stop" of a reply that they cut. Reasoning that they count apart may not count to the limit. */
export const usedAllTokens = (writtenTokens: number | undefined, maxTokens: number | undefined): boolean =>
  maxTokens !== undefined && (writtenTokens ?? 0) >= maxTokens;
