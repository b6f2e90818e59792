import { reason, withData } from '../../definitions/reason.ts';
import { now } from '../store/ids.ts';
import type { ScheduledAction } from '../tasks/task.ts';
import { addWork, BACKLOG, newWork } from './employees.ts';

export const scheduledWork: ScheduledAction = async (platform, workspace, entry, dueAt) => async (trx) => {
  if (entry.settings.paused) return;
  const request = { trigger: 'schedule' } as const;
  const notes = { dueAt: dueAt.toISOString() };
  if (await addWork(platform, trx, newWork(platform, workspace, entry, request, notes))) return;
  // Store it as failed, so that the employee's log shows the due time that was skipped.
  const skipped = newWork(platform, workspace, entry, request, {
    ...notes,
    ...withData('error', reason('live.notStarted', { why: BACKLOG })),
  });
  await trx
    .insertInto('live_steps')
    .values({ ...skipped, status: 'failed', finished_at: now() })
    .execute();
};
