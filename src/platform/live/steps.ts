/** The rows of live steps: how one begins, and how it ends. */

import { isUnanswered, turnsOf } from '../../agent/unanswered.ts';
import type { StepStatus } from '../../definitions/api/live.ts';
import { writeJson } from '../../definitions/json.ts';
import type { Pending } from '../../definitions/pending.ts';
import { reason } from '../../definitions/reason.ts';
import type { Call } from '../../definitions/records.ts';
import { byteLength } from '../../definitions/text.ts';
import { noUsage } from '../../definitions/usage.ts';
import type { Message } from '../../definitions/values.ts';
import type { Entry } from '../entries/entry.ts';
import type { Platform } from '../platform.ts';
import { newId, now } from '../store/ids.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withError } from './error-fields.ts';
import {
  type ApprovalRequest,
  type CallOutcome,
  RECORD_FORMAT,
  type StepRecord,
  type StepSource,
  sealRecord,
} from './record.ts';

export const STEP_TASK = 'live-step';

export type StepRow = Tables['live_steps'];

export interface StepResult {
  status: StepStatus;
  record: StepRecord;
  /** The whole conversation, if the agent got so far as to give it. */
  history?: Message[];
  pause?: { pending: Pending; request: ApprovalRequest };
}

/** A step that waits for a worker. It is not stored yet. */
export function newStep(
  { organisation, origin }: Workspace,
  source: StepSource,
  agent: Entry,
  given: Pick<StepRecord, 'input'> & Partial<StepRecord>,
  sealer: Sealer,
): StepRow {
  const record: StepRecord = {
    format: RECORD_FORMAT,
    output: '',
    raw: '',
    toolsUsed: [],
    entryIds: {},
    usage: noUsage(),
    ...given,
    input: origin.secrets.hideIn(given.input),
  };
  return {
    id: newId(),
    organisation_id: organisation.id,
    source,
    agent_id: agent.id,
    agent: agent.name,
    conversation_id: null,
    employee_id: null,
    member_id: null,
    approval_id: null,
    request_key: null,
    status: 'queued',
    holder: null,
    held_until: null,
    has_claimed: 0,
    stop_asked: 0,
    created_at: now(),
    finished_at: null,
    ...sealRecord(record, sealer),
  };
}

export const findStep = (db: Db, id: string): Promise<StepRow | undefined> =>
  db.selectFrom('live_steps').selectAll().where('id', '=', id).executeTakeFirst();

export const queueStep = ({ queue }: Platform, trx: Trx, step: StepRow, notBefore?: Date): Promise<void> =>
  queue.add(trx, [
    { kind: STEP_TASK, organisationId: step.organisation_id, subject: step.id, notBefore, lane: 'live' },
  ]);

/** Ends or pauses a running step, all or nothing. Does nothing if `step.holder` no longer has it. */
export function endStep({ db, sealer }: Platform, step: StepRow, result: StepResult): Promise<void> {
  const { status, pause } = result;
  const toolsUsed = result.record.toolsUsed.map((call) =>
    call.unfinished && !call.effectUnknown && !pause
      ? { ...withError(call, reason('live.callCutOff')), effectUnknown: true as const }
      : call,
  );
  const partialOutput = ['aborted', 'interrupted'].includes(status) ? result.record.partialOutput : undefined;
  const record = { ...result.record, partialOutput, toolsUsed, askedAt: pause && toolsUsed.length };
  const approvalId = pause ? newId() : step.approval_id;
  return db.transaction().execute(async (trx) => {
    const { numUpdatedRows } = await trx
      .updateTable('live_steps')
      .set({ status, holder: null, held_until: null, has_claimed: 0, stop_asked: 0, approval_id: approvalId })
      .set({ finished_at: pause ? null : now(), ...sealRecord(record, sealer) })
      .where('id', '=', step.id)
      .where('holder', '=', step.holder)
      .executeTakeFirst();
    if (numUpdatedRows === 0n) return;
    if (step.approval_id) {
      const outcome = outcomeOf(toolsUsed[result.record.askedAt ?? -1], pause !== undefined);
      await trx
        .updateTable('approvals')
        .set({ outcome, pending: null })
        .where('id', '=', step.approval_id)
        .execute();
    }
    if (pause && approvalId) {
      const { id: step_id, organisation_id, member_id } = step;
      const sealed = { request: sealer.seal(pause.request), pending: sealer.seal(pause.pending) };
      await trx
        .insertInto('approvals')
        .values({
          id: approvalId,
          organisation_id,
          step_id,
          member_id,
          status: 'waiting',
          created_at: now(),
          ...sealed,
        })
        .execute();
    } else if (step.conversation_id)
      await addToConversation(trx, step.conversation_id, { ...result, record }, sealer);
  });
}

function outcomeOf(call: Call | undefined, isPaused: boolean): CallOutcome {
  if (!call || call.notMade) return 'not_made';
  if (call.unfinished) return isPaused ? 'begun' : 'unknown';
  if (call.effectUnknown) return 'unknown';
  return call.ok ? 'succeeded' : 'failed';
}

async function addToConversation(
  trx: Trx,
  id: string,
  { status, record, history }: StepResult,
  sealer: Sealer,
): Promise<void> {
  const row = await trx
    .selectFrom('conversations')
    .select(['history', 'bytes'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const turns = !history && isUnanswered(status) ? turnsOf(record.input, { ...record, status }) : [];
  const messages = history ?? [...sealer.open<Message[]>(row.history), ...turns];
  await trx
    .updateTable('conversations')
    .set({
      history: sealer.seal(messages),
      bytes: row.bytes + byteLength(writeJson(record)),
      updated_at: now(),
    })
    .where('id', '=', id)
    .execute();
}
