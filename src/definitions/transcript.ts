/** Every request to a model in an attempt, and every reply. All of it is plain JSON. */

import type * as z from 'zod';
import { applyChange, type SavedMessage } from './message-change.ts';
import type {
  exchangeSchema,
  rejectedCallSchema,
  requestSetupSchema,
  transcriptSchema,
} from './records/transcript.ts';
import type { Attempt } from './records.ts';

export interface Transcript extends z.output<typeof transcriptSchema> {}
/** What a request has besides its conversation. Many requests share one. */
export type RequestSetup = z.output<typeof requestSetupSchema>;
/** One request and its reply. Its messages are a change to those of the exchange `extends`. */
export type Exchange = z.output<typeof exchangeSchema>;
export type Asker = Exchange['asker'];
export type RejectedCall = z.output<typeof rejectedCallSchema>;

export interface WholeRequest extends Omit<RequestSetup, 'prompt'> {
  messages: SavedMessage[];
}

/** All that the model was sent in the exchange at `index`. */
export function requestAt({ setups, exchanges }: Transcript, index: number): WholeRequest {
  const last = exchanges[index];
  if (!last) throw new RangeError(`The transcript has no exchange at index ${index}.`);
  const chain = [last];
  for (const link of chain) {
    const earlier = exchanges[link.extends ?? -1];
    if (earlier && chain.length <= index) chain.push(earlier);
  }
  const messages = chain.reduceRight<SavedMessage[]>(applyChange, []);
  const { prompt, ...setup } = setups[last.setup] as RequestSetup;
  return { ...setup, messages: prompt ? [{ role: 'system', content: prompt }, ...messages] : messages };
}

/** Whether the exchange at `index` has a setup that the one which it extends lacks. */
export function hasNewSetup({ exchanges }: Transcript, index: number): boolean {
  const exchange = exchanges[index];
  return exchange?.setup !== exchanges[exchange?.extends ?? -1]?.setup;
}

export function withoutTranscript({ transcript: _transcript, ...attempt }: Attempt): Attempt {
  return attempt.retry ? { ...attempt, retry: withoutTranscript(attempt.retry) } : attempt;
}
