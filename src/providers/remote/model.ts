/** What every model on a server has in common: a pace, retries, and errors that name it and hold no secret. */

import { estimateInputTokens, type Model, type ModelRequest, type ReplyEnd } from '../../agent/model.ts';
import type { Secrets } from '../../agent/secrets.ts';
import { ModelError, reasonOf } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import { limits } from '../../definitions/limits.ts';
import type { RequestSettings } from '../../definitions/model.ts';
import { english, mapText, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { clip } from '../../definitions/text.ts';
import { withRetries } from '../../network/retry.ts';
import { traitsOf } from '../traits.ts';
import { countingEarlyCloses } from './early-close.ts';
import { fitted } from './fit/fit.ts';
import { Pace } from './pace.ts';
import { withRejectedCalls } from './rejected-call.ts';
import { withoutStaleReasoning } from './stale-reasoning.ts';

/** Sends one request. It throws the errors of `failures.ts`, of which a TransientError is tried again. */
export type SendRequest = Model['reply'];

export interface Client {
  name: string;
  provider: string;
  /** Reads the settings, and throws if they will not do. */
  open(): { model: string; url?: URL };
  sendRequest: SendRequest;
}

/** JSON may spell one character of a reply with six. */
export const WIRE_LIMIT = limits.replyChars * 6;
/** How long to wait, after the last word, for the usage and the end of the response. */
export const LINGER_MS = 2000;
const LONGEST_MESSAGE = 1000;

export function remoteModel(client: Client, settings: RequestSettings, secrets: Secrets): Model {
  const { maxRetries, contextTokens, price } = settings;
  const pace = new Pace(maxRetries);
  const counted = countingEarlyCloses(withRejectedCalls(client.sendRequest), price !== undefined);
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
      const tryOnce = (): Promise<ReplyEnd> => {
        if (tries++ > 0) listener.restart();
        return ask(request, listener);
      };
      try {
        checkFits(request, contextTokens);
        const end = await withRetries({ maxRetries, signal }, () => pace.send(tryOnce, signal));
        return end.fault ? { ...end, calls: [], fault: secrets.hideInReason(end.fault) } : end;
      } catch (error) {
        const what = reasonOf(error);
        const message = url
          ? reason('models.failedAt', { model, origin: url.origin, what })
          : reason('models.failed', { model, what });
        throw new ModelError(shorten(secrets.hideInReason(message)));
      }
    },
  };
}

/** What makes a message too long is the server's own text at its end, so that is the part to clip. */
function shorten(message: ReasonOrText): ReasonOrText {
  const excess = english(message).length - LONGEST_MESSAGE;
  if (excess <= 0) return message;
  const clipped = clip(english(message), LONGEST_MESSAGE);
  const data = mapText(message, (text) =>
    text.length > excess && english(message).endsWith(text) ? clip(text, text.length - excess) : text,
  );
  return english(data) === clipped ? data : clipped;
}

/** Some servers drop the start of a prompt that is too long, and say nothing. */
function checkFits(request: ModelRequest, contextTokens: number | undefined): void {
  if (contextTokens === undefined) return;
  const tokens = estimateInputTokens(request);
  if (tokens > contextTokens) throw failure('models.requestTooLong', { tokens, limit: contextTokens });
}

/** Some servers say "stop" of a reply that they cut. Pass the written tokens alone, since reasoning may not count towards the limit. */
export const usedAllTokens = (writtenTokens: number | undefined, maxTokens: number | undefined): boolean =>
  maxTokens !== undefined && (writtenTokens ?? 0) >= maxTokens;
