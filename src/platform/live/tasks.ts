/** A worker's part in live use: an employee's work, and whatever goes on after an approval. */
import { parse } from '../../definitions/parse.ts';
import { pending as pendingSchema } from '../../definitions/pending.ts';
import type { Platform } from '../platform.ts';
import type { TaskHandler } from '../tasks/task.ts';
import { executeStep, type StepStart } from './execute-step.ts';
import { leaseQueued, recoverIfAbandoned } from './lease.ts';
import type { ApprovalRequest, StoredDecision } from './record.ts';
import { findStep, queueStep, STEP_TASK, type StepRow } from './steps.ts';

const LOOK_AGAIN_MS = 2000;

const workOnStep: TaskHandler = async ({ subject, organisationId }, platform, signal) => {
  const { db, workspaces } = platform;
  const found = await findStep(db, subject);
  if (!found) return;
  await recoverIfAbandoned(platform, found);
  const step = await leaseQueued(db, subject);
  if (step) {
    const workspace = await workspaces.current(organisationId);
    await executeStep(platform, workspace, step, await startOf(platform, step), { signal });
  }
  // If the step has not ended, this worker is stopping or another has its lease and may die. So look again later.
  const left = await findStep(db, subject);
  if (left?.status !== 'running' && left?.status !== 'queued') return;
  signal.throwIfAborted();
  await db
    .transaction()
    .execute((trx) => queueStep(platform, trx, left, new Date(Date.now() + LOOK_AGAIN_MS)));
};

async function startOf({ db, sealer }: Platform, { approval_id }: StepRow): Promise<StepStart> {
  if (approval_id === null) return { history: [] };
  const { status, request, pending, verdict } = await db
    .selectFrom('approvals')
    .selectAll()
    .where('id', '=', approval_id)
    .$narrowType<{ pending: string; verdict: string }>()
    .executeTakeFirstOrThrow();
  return {
    pending: parse(pendingSchema, sealer.open(pending)),
    decision: { approved: status === 'approved', reason: sealer.open<StoredDecision>(verdict).reason },
    fingerprint: sealer.open<ApprovalRequest>(request).fingerprint,
  };
}

export const liveTasks: Record<string, TaskHandler> = { [STEP_TASK]: workOnStep };
