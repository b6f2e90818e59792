/** The calls and replies that a step's agents had rejected, and how a failed check tells of them. */

import type { Secrets } from '../agent/secrets.ts';
import { asText, writeJson } from '../definitions/json.ts';
import {
  type Reason,
  type ReasonOrText,
  reason,
  redact,
  sentences,
  withData,
} from '../definitions/reason.ts';
import type { CheckResult, Rejection } from '../definitions/records.ts';
import { clip, quote } from '../definitions/text.ts';
import type { Transcript } from '../definitions/transcript.ts';
import { fail } from './checks/check.ts';
import { rejectionWithoutSecrets } from './without-secrets.ts';

const LONGEST_NAME = 80;
const LONGEST_KEPT = 2000;
const LONGEST_QUOTED = 300;

/** The rejections in the exchanges from index `from` on. Equal ones are listed once, with their number. */
export function rejectionsIn({ exchanges }: Transcript, from: number, secrets: Secrets): Rejection[] {
  const found = new Map<string, Rejection>();
  for (const [offset, { asker, rejection }] of exchanges.slice(from).entries()) {
    if (asker.role !== 'agent' || !rejection) continue;
    const { calls, ...why } = rejection;
    for (const call of calls.length > 0 ? calls : [{}]) {
      // Secrets are hidden first, since half of one would not be recognised.
      const one = shortened(
        rejectionWithoutSecrets({ ...call, ...why, times: 1, exchange: from + offset }, secrets),
      );
      const key = writeJson([one.tool, one.input, one.reason]);
      const same = found.get(key);
      if (same) same.times++;
      else found.set(key, one);
    }
  }
  return [...found.values()];
}

/** A step keeps only the start of each long text. The transcript has all of it. */
function shortened({ tool, input, reason: text, reasonData, times, exchange }: Rejection): Rejection {
  const written = asText(input ?? '');
  return {
    ...(tool !== undefined && { tool: clip(tool, LONGEST_NAME) }),
    ...(input !== undefined && {
      input: written.length > LONGEST_KEPT ? clip(written, LONGEST_KEPT) : input,
    }),
    ...withData('reason', clipReason(reasonData ?? text, LONGEST_KEPT)),
    times,
    exchange,
  };
}

const clipReason = (said: ReasonOrText, length: number): ReasonOrText =>
  redact(said, (text) => clip(text, length));

export interface RejectionSummary {
  /** How many were rejected. It holds nothing that a model wrote. */
  count: Reason;
  /** What the first of them was, and why it was rejected. */
  quotation: ReasonOrText;
}

/** Sums up the rejected calls to the first of `tools` that has any. */
export function summariseCallsTo(
  tools: readonly string[],
  rejected: readonly Rejection[],
): RejectionSummary | undefined {
  const tool = tools.find((name) => rejected.some((each) => each.tool === name));
  if (tool === undefined) return undefined;
  const own = rejected.filter((each) => each.tool === tool);
  return summarise(own, (count) => reason('checks.rejectedCallsTo', { count, tool }));
}

/** Sums up all rejected calls or, if there are none, the replies in which no call could be read. */
export function summariseAll(rejected: readonly Rejection[]): RejectionSummary | undefined {
  const calls = rejected.filter(({ tool }) => tool !== undefined);
  if (calls.length > 0) return summarise(calls, (count) => reason('checks.rejectedCalls', { count }));
  return summarise(rejected, (count) => reason('checks.rejectedReplies', { count }));
}

function summarise(
  rejected: readonly Rejection[],
  describeCount: (count: number) => Reason,
): RejectionSummary | undefined {
  const [first] = rejected;
  if (!first) return undefined;
  const wrote = first.input !== undefined && reason('checks.modelWrote', { input: quote(first.input) });
  return {
    count: describeCount(rejected.reduce((sum, { times }) => sum + times, 0)),
    quotation: sentences(wrote, clipReason(first.reasonData ?? first.reason, LONGEST_QUOTED)),
  };
}

/** A failed check. What it quotes of a rejected reply is kept apart, since not every reader may see that. */
export const failQuoting = (failure: ReasonOrText, quotation: ReasonOrText | undefined): CheckResult =>
  fail(quotation === undefined ? failure : reason('checks.quotingRejection', { failure, quotation }));

/** If a check's reason quotes a rejected reply: the reason without the quotation. */
export const withoutQuotation = (said: Reason | undefined): ReasonOrText | undefined =>
  said?.code === 'checks.quotingRejection' ? (said.values?.failure as ReasonOrText) : undefined;
