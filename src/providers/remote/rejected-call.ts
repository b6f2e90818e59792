/** Some providers read the model's call themselves, and report one that they cannot read as their own failure. */
import { parseJson } from '../../definitions/json.ts';
import { clip, quote } from '../../definitions/text.ts';
import type { Attempt } from './attempt.ts';
import { RefusedError } from './failures.ts';
import { fields, textOf } from './fields.ts';

const LONGEST_QUOTE = 2000;
const GEMINI_REASON = /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/;
const GROQ_CODES = ['tool_use_failed', 'output_parse_failed'];

const faultFrom = (said: string): string => `Your tool call could not be read: ${clip(said, LONGEST_QUOTE)}`;

/** What to tell the model, if this is Gemini's finish reason for a call that it rejected. */
export function faultInFinish(finishReason: string, detail = ''): string | undefined {
  const [reason] = GEMINI_REASON.exec(finishReason) ?? [];
  return reason && faultFrom(`${reason}. ${detail}`.trim());
}

/** Makes an unreadable reply of the error with which Groq rejects a call. */
export const withRejectedCalls =
  (attempt: Attempt): Attempt =>
  (request, listener) =>
    attempt(request, listener).catch((error: unknown) => {
      if (!(error instanceof RefusedError)) throw error;
      const { code, message, failed_generation: written } = fields(fields(parseJson(error.body)).error);
      if (!GROQ_CODES.includes(textOf(code))) throw error;
      const shown = written ? ` You wrote: ${quote(written, LONGEST_QUOTE)}` : '';
      return { cutOff: false, calls: [], usage: undefined, fault: faultFrom(textOf(message)) + shown };
    });
