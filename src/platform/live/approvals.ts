/** The inbox of calls that wait for a person. */

import type { SelectQueryBuilder } from 'kysely';
import type { ApprovalView } from '../../definitions/api/live.ts';
import type { Decision } from '../../definitions/pending.ts';
import { reason } from '../../definitions/reason.ts';
import { type Actor, type Caller, may } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { mayCall } from '../entries/sharing.ts';
import type { Platform } from '../platform.ts';
import { forbidden, notFound, Refusal } from '../refusal.ts';
import { now } from '../store/ids.ts';
import { newestFirst, type Page, type PageRequest, pageById } from '../store/pages.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import { snapshotOf } from '../workspace/snapshot.ts';
import { calledEntry, levelOn } from './call-view.ts';
import { agentOf, fingerprintOf } from './fingerprint.ts';
import type { ApprovalRequest, ApprovalStatus, StoredDecision } from './record.ts';
import { type Reader, readerFor } from './step-view.ts';
import { queueStep, type StepRow } from './steps.ts';

type Row = Omit<Tables['approvals'], 'pending' | 'organisation_id'> &
  Pick<StepRow, 'source' | 'agent' | 'agent_id' | 'conversation_id'>;

type Joined = Tables & { approval: Tables['approvals']; step: Tables['live_steps'] };

/** Builders see all of the organisation's, and a member their own. */
function approvalsOf(db: Db, caller: Caller): SelectQueryBuilder<Joined, 'approval' | 'step', Row> {
  const query = db
    .selectFrom('approvals as approval')
    .innerJoin('live_steps as step', 'step.id', 'approval.step_id')
    .select(['approval.id', 'approval.member_id', 'approval.status', 'approval.created_at', 'step_id'])
    .select(['request', 'verdict', 'outcome', 'source', 'agent', 'agent_id', 'conversation_id'])
    .where('approval.organisation_id', '=', caller.organisationId);
  return may(caller, 'build') ? query : query.where('approval.member_id', '=', caller.id);
}

function viewOf(row: Row, { workspace, member, sealer }: Reader): ApprovalView {
  const { call, entryId, fingerprint, startedBy, employee } = sealer.open<ApprovalRequest>(row.request);
  const entry = calledEntry(workspace, call.tool, entryId);
  const isWaiting = row.status === 'waiting';
  const isOwn = row.member_id === member.id;
  const agent = agentOf(workspace, row);
  const outdated =
    isWaiting &&
    (!agent || fingerprintOf(workspace, snapshotOf(workspace, [agent]), call.tool) !== fingerprint);
  // Only someone who could call the tool directly may approve, so approving gives nobody a new right.
  const mayUse = entry !== undefined && mayCall(entry, member);
  return {
    id: row.id,
    status: row.status,
    tool: call.tool,
    input: levelOn(entry, member) === 'none' ? undefined : workspace.origin.secrets.hideInJson(call.input),
    source: row.source,
    agent: row.agent,
    employee,
    startedBy,
    stepId: row.step_id,
    conversationId: (isOwn && row.conversation_id) || undefined,
    createdAt: row.created_at,
    outdated,
    mayApprove: isWaiting && mayUse && !outdated,
    mayRefuse: isWaiting && (mayUse || isOwn || outdated),
    decision: row.verdict === null ? undefined : sealer.open<StoredDecision>(row.verdict),
    outcome: row.outcome ?? undefined,
  };
}

export async function listApprovals(
  platform: Platform,
  caller: Caller,
  page: PageRequest & { status?: ApprovalStatus },
): Promise<Page<ApprovalView>> {
  const all = approvalsOf(platform.db, caller);
  const wanted = page.status ? all.where('approval.status', '=', page.status) : all;
  const rows = await wanted.$call(newestFirst('approval.id', page)).execute();
  const reader = await readerFor(platform, caller);
  return pageById(rows, page, (row) => viewOf(row, reader));
}

export async function readApproval(platform: Platform, caller: Caller, id: string): Promise<ApprovalView> {
  const row = await approvalsOf(platform.db, caller).where('approval.id', '=', id).executeTakeFirst();
  if (!row) throw notFound('approval', id);
  return viewOf(row, await readerFor(platform, caller));
}

/** If several people decide at once, only the first decision is stored. A worker then continues the step. */
export async function decide(
  platform: Platform,
  caller: Caller,
  id: string,
  { approved, reason: given }: Decision,
): Promise<ApprovalView> {
  const asked = await readApproval(platform, caller, id);
  refuseUnlessOpen(asked, approved);
  const { workspace, sealer } = await readerFor(platform, caller);
  const status = approved ? 'approved' : 'refused';
  const decision: StoredDecision = {
    by: caller.name,
    at: now(),
    reason: given && workspace.origin.secrets.hideIn(given),
  };
  await platform.db.transaction().execute(async (trx) => {
    const step = await trx
      .updateTable('live_steps')
      .set({ status: 'queued' })
      .where('id', '=', asked.stepId)
      .where('status', '=', 'awaiting_approval')
      .where('approval_id', '=', id)
      .returningAll()
      .executeTakeFirst();
    if (!step) throw alreadyDecided();
    await trx
      .updateTable('approvals')
      .set({ status, verdict: sealer.seal(decision) })
      .where('id', '=', id)
      .execute();
    await audit(trx, caller, `approval.${status}`, `approvals/${id}`, {
      tool: asked.tool,
      agent: asked.agent,
      reason: decision.reason,
    });
    await queueStep(platform, trx, step);
  });
  return { ...asked, status, decision, mayApprove: false, mayRefuse: false };
}

const alreadyDecided = (): Refusal => new Refusal(409, 'already_decided', reason('live.alreadyDecided'));

function refuseUnlessOpen(
  { status, tool, outdated, mayApprove, mayRefuse }: ApprovalView,
  approved: boolean,
): void {
  if (status !== 'waiting') throw alreadyDecided();
  if (approved ? mayApprove : mayRefuse) return;
  if (!outdated) throw forbidden(reason('live.mayNotDecide', { tool }));
  throw new Refusal(409, 'outdated', reason('live.approvalOutdated', { tool }));
}

/** Call it just before deleting a conversation or an employee, with which its waiting approvals go. */
export async function withdrawApprovals(
  trx: Trx,
  actor: Actor,
  owner: 'conversation_id' | 'employee_id',
  id: string,
): Promise<void> {
  const steps = await trx
    .selectFrom('live_steps')
    .select(['approval_id', 'agent'])
    .where(owner, '=', id)
    .where('finished_at', 'is', null)
    .where('status', '=', 'awaiting_approval')
    .execute();
  for (const { approval_id, agent } of steps)
    await audit(trx, actor, 'approval.withdrawn', `approvals/${approval_id}`, { agent });
}
