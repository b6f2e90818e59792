/** What is kept of a live step, and of a call that waits for approval. */

import type { ApprovalView, LiveStep } from '../../definitions/api/live.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import type { ToolCall } from '../../definitions/pending.ts';
import { reason } from '../../definitions/reason.ts';
import type { Call } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { Sealer } from '../store/sealing.ts';
import type { ErrorFields } from './error-fields.ts';

export const RECORD_FORMAT = 1;
const SUMMARY_CHARS = 500;

export type StepSource = LiveStep['source'];
export type ApprovalStatus = ApprovalView['status'];
/** What came of a call that was decided on. `begun`: it is an agent, which has paused in its turn. */
export type CallOutcome = NonNullable<ApprovalView['outcome']>;
export type Trigger = NonNullable<LiveStep['trigger']>;

/** Who or what started a step. */
type StepOrigin = Pick<LiveStep, 'startedBy' | 'employee' | 'trigger' | 'dueAt'>;

export interface StepRecord
  extends Pick<LiveStep, 'input' | 'output' | 'partialOutput' | 'usage' | 'scripted'>,
    StepOrigin,
    ErrorFields {
  format: typeof RECORD_FORMAT;
  raw: string;
  toolsUsed: Call[];
  /** The entry behind each tool that it called. A later entry of the same name gives no access to these calls. */
  entryIds: Record<string, string>;
  /** The place in `toolsUsed` of the call for which approval was last asked. */
  askedAt?: number;
}

export interface ApprovalRequest extends Pick<StepOrigin, 'startedBy' | 'employee'> {
  call: ToolCall;
  /** The entry behind the tool. */
  entryId: string | undefined;
  /** A hash of the definitions under which the call was asked for. */
  fingerprint: string;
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
