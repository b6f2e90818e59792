/** Stops a step from outside the request that began it, in whichever process it runs. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveStep } from '../../definitions/api/live.ts';
import { reason } from '../../definitions/reason.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { withError } from './error-fields.ts';
import { leaseQueued } from './lease.ts';
import { openRecord } from './record.ts';
import { readStep } from './step-view.ts';
import { endStep } from './steps.ts';

/** A process that is alive stops its step much sooner. */
const WAIT_MS = 5000;
const LOOK_AGAIN_MS = 100;

/** Whoever may read a step may stop it. It gives the step once that has ended, unless its holder does not respond. */
export async function stopStep(platform: Platform, caller: Caller, id: string): Promise<LiveStep> {
  const deadline = Date.now() + WAIT_MS;
  let step = await readStep(platform, caller, id);
  while ((step.status === 'queued' || step.status === 'running') && Date.now() < deadline) {
    if (step.status === 'queued') await endQueued(platform, id);
    else if (!(await requestStop(platform, id))) await sleep(LOOK_AGAIN_MS);
    step = await readStep(platform, caller, id);
  }
  if (step.status !== 'awaiting_approval') return step;
  throw new Refusal(409, 'awaiting_approval', reason('live.nothingToStop'));
}

async function endQueued(platform: Platform, id: string): Promise<void> {
  const step = await leaseQueued(platform.db, id, { stop_asked: 1 });
  if (!step) return;
  const record = withError(openRecord(step.record, platform.sealer), reason('live.stopped'));
  await endStep(platform, step, { status: 'aborted', record });
}

/** False if it had been asked already. */
async function requestStop({ db }: Platform, id: string): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('live_steps')
    .set({ stop_asked: 1 })
    .where('id', '=', id)
    .where('status', '=', 'running')
    .where('stop_asked', '=', 0)
    .executeTakeFirst();
  return numUpdatedRows > 0n;
}
