/** A live step, and its events, as one person may see them. */

import type { EventView, LiveStep } from '../../definitions/api/live.ts';
import { own } from '../../definitions/json.ts';
import { type ReasonOrText, reason, withData } from '../../definitions/reason.ts';
import type { Call, StepEvent } from '../../definitions/records.ts';
import { type Caller, type Member, may } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { notFound } from '../refusal.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { calledEntry, callView, withQuotedErrors } from './call-view.ts';
import { errorOf } from './error-fields.ts';
import { recoverIfAbandoned } from './lease.ts';
import { openRecord } from './record.ts';
import { findStep, type StepRow } from './steps.ts';
import { redactRecord } from './without-secrets.ts';

export interface Reader {
  workspace: Workspace;
  member: Caller;
  sealer: Sealer;
}

/** The columns that a view needs besides the step's record. */
export const VIEWED_COLUMNS = [
  'id',
  'source',
  'agent',
  'status',
  'conversation_id',
  'approval_id',
  'created_at',
  'finished_at',
] as const;

type ViewedRow = Pick<StepRow, (typeof VIEWED_COLUMNS)[number]>;

/** A model's own error may give its address, and a member may not see models. */
export const modelErrorFor = (member: Member, error: ReasonOrText): ReasonOrText =>
  may(member, 'see') ? error : reason('live.modelIsDown');

export const readerFor = async ({ workspaces, sealer }: Platform, member: Caller): Promise<Reader> => ({
  workspace: await workspaces.current(member.organisationId),
  member,
  sealer,
});

/** An employee's work is open to builders. Any other step is open to whoever asked for it, and to nobody else. */
export async function readStep(platform: Platform, caller: Caller, id: string): Promise<LiveStep> {
  const step = await findStep(platform.db, id);
  const isOpen = step?.source === 'employee' ? may(caller, 'build') : step?.member_id === caller.id;
  if (!step || !isOpen || step.organisation_id !== caller.organisationId) throw notFound('step', id);
  return stepView(await recoverIfAbandoned(platform, step), await readerFor(platform, caller));
}

export function stepView(
  row: ViewedRow & { record: string },
  { workspace, member, sealer }: Reader,
): LiveStep {
  // Redact it again, since something in it may have become a secret after it was stored.
  const record = redactRecord(openRecord(row.record, sealer), workspace.origin.secrets);
  const { entryIds, toolsUsed } = record;
  const { status } = row;
  // In stores of format 1, a call that was cut off has `unfinished` but no `effectUnknown`.
  const marked = (call: Call): Call =>
    call.unfinished && row.finished_at ? { ...call, effectUnknown: true } : call;
  const calls = toolsUsed.map((call) =>
    callView(marked(call), calledEntry(workspace, call.tool, own(entryIds, call.tool)), member),
  );
  const error =
    status === 'errored'
      ? modelErrorFor(member, errorOf(record))
      : withQuotedErrors(errorOf(record), toolsUsed, calls);
  return {
    id: row.id,
    source: row.source,
    agent: row.agent,
    status,
    input: record.input,
    output: record.output,
    partialOutput: record.partialOutput,
    usage: record.usage,
    scripted: record.scripted,
    startedBy: record.startedBy,
    employee: record.employee,
    trigger: record.trigger,
    dueAt: record.dueAt,
    // A last reply that is not the answer may hold the input of a call that this person may not see.
    raw: status === 'answered' || member.role === 'admin' ? record.raw : '',
    ...(record.error && withData('error', error)),
    toolsUsed: calls,
    conversationId: row.conversation_id ?? undefined,
    approvalId: (status === 'awaiting_approval' && row.approval_id) || undefined,
    createdAt: row.created_at,
    finishedAt: row.finished_at ?? undefined,
  };
}

/** For a list: its texts are cut, and its calls are only named. */
export function summaryView(row: ViewedRow & { summary: string }, reader: Reader): LiveStep {
  const { raw: _raw, toolsUsed, ...view } = stepView({ ...row, record: row.summary }, reader);
  return {
    ...view,
    toolsUsed: toolsUsed.map(({ id, tool, ok, simulated }) => ({ id, tool, ok, simulated })),
  };
}

export function eventView(event: StepEvent, { workspace, member }: Reader): EventView {
  if (event.type === 'unreadable') return may(member, 'build') ? event : { type: event.type };
  if (!('call' in event)) return event;
  return { ...event, call: callView(event.call, workspace.providerOf(event.call.tool)?.entry, member) };
}
