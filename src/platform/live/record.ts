/** What is kept of a live step, and of a call that waits for approval. */

import type { ApprovalView, LiveStep } from '../../definitions/api/live.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import type { ToolCall } from '../../definitions/pending.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Call, Usage } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { Sealer } from '../store/sealing.ts';

export const RECORD_FORMAT = 1;
const SUMMARY_CHARS = 500;

export type StepSource = LiveStep['source'];
export type ApprovalStatus = ApprovalView['status'];
/** What came of a call that was decided on. `begun`: it is an agent, which has paused in its turn. */
export type CallOutcome = NonNullable<ApprovalView['outcome']>;
export type Trigger = NonNullable<LiveStep['trigger']>;

export interface StepRecord {
  format: typeof RECORD_FORMAT;
  input: string;
  output: string;
  /** What has been sent of an answer that is under way, or that was cut off. */
  partialOutput?: string | undefined;
  raw: string;
  /** Why there is no answer. */
  error?: string;
  errorData?: Reason;
  toolsUsed: Call[];
  /** The entry behind each tool that it called. A later one of the same name opens none of these calls. */
  entryIds: Record<string, string>;
  usage: Usage;
  scripted?: boolean;
  /** The place in `toolsUsed` of the call for which approval was last asked. */
  askedAt?: number;
  startedBy?: string;
  employee?: string;
  trigger?: Trigger;
  dueAt?: string;
}

export interface ApprovalRequest {
  call: ToolCall;
  /** The entry behind the tool. */
  entryId: string | undefined;
  /** A hash of the definitions under which the call was asked for. */
  fingerprint: string;
  startedBy: string | undefined;
  employee: string | undefined;
}

export type StoredDecision = NonNullable<ApprovalView['decision']>;

/** Small, however large the step: long texts are cut, and a call keeps only an error that the step quotes. */
const summaryOf = (record: StepRecord): StepRecord => ({
  ...record,
  input: clip(record.input, SUMMARY_CHARS),
  output: clip(record.output, SUMMARY_CHARS),
  partialOutput: undefined,
  raw: '',
  toolsUsed: record.toolsUsed.map(({ id, tool, simulated, parentId, ok, error = '', errorData }) => {
    const call = { id, tool, simulated, parentId, input: null };
    if (ok) return { ...call, ok, output: null };
    return record.error?.includes(error) ? { ...call, ok, error, errorData } : { ...call, ok, error: '' };
  }),
});

export const sealRecord = (record: StepRecord, sealer: Sealer): { record: string; summary: string } => ({
  record: sealer.seal(record),
  summary: sealer.seal(summaryOf(record)),
});

export function openRecord(sealed: string, sealer: Sealer): StepRecord {
  const record = sealer.open<StepRecord>(sealed);
  if (record.format === RECORD_FORMAT) return record;
  throw new EnsayoError('unknown_format', reason('live.laterFormat'));
}
