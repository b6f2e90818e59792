/** Every request to a model in an attempt, and every reply. All of it is plain JSON. */

import type { ProtocolName } from './agent.ts';
import type { Json, JsonObject } from './json.ts';
import { applyChange, type MessageChange, type SavedCall, type SavedMessage } from './message-change.ts';
import type { Reason } from './reason.ts';
import type { Attempt, Usage } from './records.ts';

export const WHY_NO_TRANSCRIPT =
  'Runs of earlier releases have none, nor do interrupted attempts, nor does the output of "eval --json".';
export const NO_TRANSCRIPT = `This attempt has no transcript. ${WHY_NO_TRANSCRIPT}`;
export const NO_REQUESTS = 'Ensayo asked no model in this attempt.';
export const TRANSCRIPT_WITHHELD =
  'The transcript may hold the content of a tool that you may not read. An admin can see it.';

/** The part that a model was asked to play. */
export interface Asker {
  role: 'agent' | 'judge' | 'user' | 'simulation';
  /** The tool that a nested agent is, or that a simulation answers for. */
  tool?: string;
  /** The node of a flow. */
  node?: string;
}

/** What a request has besides its conversation. Many requests share one. */
export interface RequestSetup {
  model: string;
  /** Those of the model that shape a reply. */
  settings?: Json;
  protocol: ProtocolName;
  /** The system message that opens the request. */
  prompt?: string;
  /** With the native protocol only. With XML, the prompt has them. */
  tools?: { name: string; description: string; parameters: JsonObject }[];
  outputSchema?: JsonObject;
}

export interface WrittenReply {
  /** As it was written, tags and all. */
  text: string;
  /** Reasoning, whether it came apart from the text or inside it. */
  thought?: string;
  /** Those that came through the provider's own tool calling. */
  calls?: SavedCall[];
  /** The token limit, or a filter, ended it. */
  cutOff?: true;
  usage?: Usage;
}

export interface RejectedCall {
  /** As the model wrote it, if there is no such tool. */
  tool: string;
  input?: Json;
}

/** One request and its reply. Its messages are a change to those of the exchange `extends`. */
export interface Exchange extends MessageChange {
  asker: Asker;
  /** From 1. The simulated user speaks between steps, and has none. */
  step?: number;
  /** An index in the transcript's `setups`. */
  setup: number;
  /** An index in the transcript's `exchanges`. */
  extends?: number;
  /** Beside an `error`, it is what had arrived by then. */
  reply?: WrittenReply;
  /** Why the reply was not acted on, and the calls that could be made out in it. */
  rejection?: { reason: string; reasonData?: Reason; calls: RejectedCall[] };
  /** Why there is no whole reply. */
  error?: string;
  errorData?: Reason;
}

export interface Transcript {
  setups: RequestSetup[];
  /** In the order in which the requests were made. */
  exchanges: Exchange[];
}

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
