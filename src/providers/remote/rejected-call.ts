/** Some providers read the model's call themselves, and report one that they cannot read as their own failure. */

import { parseJson } from '../../definitions/json.ts';
import { objectIn, textIn } from '../../definitions/json-parts.ts';
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import { clip, quote } from '../../definitions/text.ts';
import { RefusedError } from './failures.ts';
import type { SendRequest } from './model.ts';

const LONGEST_QUOTE = 2000;
const GEMINI_REASON = /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/;
const GROQ_CODES = ['tool_use_failed', 'output_parse_failed'];

const faultFrom = (said: string): Reason =>
  reason('replies.providerRejected', { said: clip(said, LONGEST_QUOTE) });

/** What to tell the model, if this is Gemini's finish reason for a call that it rejected. */
export function faultInFinish(finishReason: string, detail = ''): Reason | undefined {
  const [found] = GEMINI_REASON.exec(finishReason) ?? [];
  return found === undefined ? undefined : faultFrom(`${found}. ${detail}`.trim());
}

/** Groq rejects a call with an HTTP error. This turns that error into an unreadable reply. */
export const withRejectedCalls =
  (sendRequest: SendRequest): SendRequest =>
  (request, listener) =>
    sendRequest(request, listener).catch((error: unknown) => {
      if (!(error instanceof RefusedError)) throw error;
      const { code, message, failed_generation: written } = objectIn(objectIn(parseJson(error.body)).error);
      if (!GROQ_CODES.includes(textIn(code))) throw error;
      const shown = written ? reason('replies.youWrote', { written: quote(written, LONGEST_QUOTE) }) : '';
      const fault = sentences(faultFrom(textIn(message)), shown);
      return { cutOff: false, calls: [], usage: undefined, fault };
    });
