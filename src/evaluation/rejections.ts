/** The calls and replies that a step's agents had rejected, and how a failed check tells of them. */
import type { Secrets } from '../agent/secrets.ts';
import { asText, writeJson } from '../definitions/json.ts';
import type { CheckResult, Rejection } from '../definitions/records.ts';
import { clip, quote } from '../definitions/text.ts';
import type { Transcript } from '../definitions/transcript.ts';
import { rejectionWithoutSecrets } from './without-secrets.ts';

const LONGEST_NAME = 80;
const LONGEST_KEPT = 2000;
const LONGEST_QUOTED = 300;

/** Those from the exchange at `from` on. Equal ones are given once, with their number. */
export function rejectionsIn({ exchanges }: Transcript, from: number, secrets: Secrets): Rejection[] {
  const found = new Map<string, Rejection>();
  for (const [offset, { asker, rejection }] of exchanges.slice(from).entries()) {
    if (asker.role !== 'agent' || !rejection) continue;
    const { reason, calls } = rejection;
    for (const call of calls.length > 0 ? calls : [{}]) {
      // Secrets are hidden first, since half of one would not be recognised.
      const one = shortened(
        rejectionWithoutSecrets({ ...call, reason, times: 1, exchange: from + offset }, secrets),
      );
      const key = writeJson([one.tool, one.input, one.reason]);
      const same = found.get(key);
      if (same) same.times++;
      else found.set(key, one);
    }
  }
  return [...found.values()];
}

/** The transcript has the whole of it. */
function shortened({ tool, input, reason, times, exchange }: Rejection): Rejection {
  const text = asText(input ?? '');
  return {
    ...(tool !== undefined && { tool: clip(tool, LONGEST_NAME) }),
    ...(input !== undefined && { input: text.length > LONGEST_KEPT ? clip(text, LONGEST_KEPT) : input }),
    reason: clip(reason, LONGEST_KEPT),
    times,
    exchange,
  };
}

export interface Account {
  /** How many were rejected. It holds nothing that a model wrote. */
  tally: string;
  /** What the first of them was, and why it was rejected. */
  detail: string;
}

/** Of the rejected calls of the first of `tools` that has any. */
export function accountOfCalls(
  rejected: readonly Rejection[],
  tools: readonly string[],
): Account | undefined {
  const tool = tools.find((name) => rejected.some((each) => each.tool === name));
  if (tool === undefined) return undefined;
  const own = rejected.filter((each) => each.tool === tool);
  return accountOf(own, `call to "${tool}"`, `calls to "${tool}"`);
}

/** Of all rejected calls or, if there are none, of the replies in which no call could be made out. */
export function accountOfAny(rejected: readonly Rejection[]): Account | undefined {
  const calls = rejected.filter(({ tool }) => tool !== undefined);
  return accountOf(calls, 'call', 'calls') ?? accountOf(rejected, 'reply', 'replies');
}

function accountOf(rejected: readonly Rejection[], one: string, many: string): Account | undefined {
  const [first] = rejected;
  if (!first) return undefined;
  const total = rejected.reduce((sum, { times }) => sum + times, 0);
  const wrote = first.input === undefined ? '' : `The model wrote ${quote(first.input)}. `;
  return {
    tally: total === 1 ? `1 ${one} was rejected` : `${total} ${many} were rejected`,
    detail: wrote + clip(first.reason, LONGEST_QUOTED),
  };
}

/** `brief` holds nothing that a model wrote in a rejected reply. */
export const failedWith = (brief: string, detail?: string): CheckResult =>
  detail === undefined
    ? { passed: false, reason: brief }
    : { passed: false, reason: `${brief} ${detail}`, brief };
