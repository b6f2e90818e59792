/** What a model is shown of a call's result. */
import { asText } from '../definitions/json.ts';
import type { Call } from '../definitions/records.ts';
import { head } from '../definitions/text.ts';

/** The results that were cut, as they were shown. They cannot be cut again later, since each agent has its own limit. */
const cutResults = new WeakMap<Call, string>();

export function observationOf(call: Call, maxChars: number): string {
  const text = call.ok ? asText(call.output) : `Error: ${call.error}`;
  if (text.length <= maxChars) return text;
  const cut = `${head(text, maxChars)}\n[Truncated: only the first ${maxChars} of ${text.length} characters are shown.]`;
  cutResults.set(call, cut);
  return cut;
}

/** The output or the error, cut where it was cut for the agent that made the call. */
export const resultAsShown = (call: Call): string =>
  cutResults.get(call) ?? (call.ok ? asText(call.output) : call.error);
