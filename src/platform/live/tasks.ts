/** A worker's part in live use: an employee's work, and whatever goes on after an approval. */
import { parse } from '../../definitions/parse.ts';
import { pending as pendingSchema } from '../../definitions/pending.ts';
import type { Platform } from '../platform.ts';
import type { TaskHandler } from '../tasks/task.ts';
import { type Beginning, carryOut } from './carry-out.ts';
import { recovered, taken } from './hold.ts';
import type { ApprovalRequest, Verdict } from './record.ts';
import { findStep, queueStep, STEP_TASK, type StepRow } from './steps.ts';

const LOOK_AGAIN_MS = 2000;

const workOnStep: TaskHandler = async ({ subject, organisationId }, platform, signal) => {
  const { db, workspaces } = platform;
  const found = await findStep(db, subject);
  if (!found) return;
  await recovered(platform, found);
  const step = await db
    .updateTable('live_steps')
    .set(taken())
    .where('id', '=', subject)
    .where('status', '=', 'queued')
    .returningAll()
    .executeTakeFirst();
  if (step) {
    const [workspace, beginning] = [
      await workspaces.current(organisationId),
      await beginningOf(platform, step),
    ];
    await carryOut(platform, workspace, step, beginning, { signal });
  }
  // Another worker has it, and may be dead; or this one has to stop. Either way someone has to come back to it.
  const left = await findStep(db, subject);
  if (left?.status !== 'running' && left?.status !== 'queued') return;
  signal.throwIfAborted();
  await db
    .transaction()
    .execute((trx) => queueStep(platform, trx, left, new Date(Date.now() + LOOK_AGAIN_MS)));
};

async function beginningOf({ db, sealer }: Platform, { approval_id }: StepRow): Promise<Beginning> {
  if (approval_id === null) return { history: [] };
  const { status, request, pending, verdict } = await db
    .selectFrom('approvals')
    .selectAll()
    .where('id', '=', approval_id)
    .$narrowType<{ pending: string; verdict: string }>()
    .executeTakeFirstOrThrow();
  return {
    pending: parse(pendingSchema, sealer.open(pending)),
    decision: { approved: status === 'approved', reason: sealer.open<Verdict>(verdict).reason },
    fingerprint: sealer.open<ApprovalRequest>(request).fingerprint,
  };
}

export const liveTasks: Record<string, TaskHandler> = { [STEP_TASK]: workOnStep };
