import { now } from '../store/ids.ts';
import type { Firing } from '../tasks/task.ts';
import { addWork, BACKLOG, newWork } from './employees.ts';

export const scheduledWork: Firing = async (platform, workspace, entry, dueAt) => async (trx) => {
  if (entry.settings.paused) return;
  const [order, notes] = [{ trigger: 'schedule' } as const, { dueAt: dueAt.toISOString() }];
  if (await addWork(platform, trx, newWork(platform, workspace, entry, order, notes))) return;
  // The log shows a due time that was passed over.
  const skipped = newWork(platform, workspace, entry, order, {
    ...notes,
    error: `This was not started. ${BACKLOG}`,
  });
  await trx
    .insertInto('live_steps')
    .values({ ...skipped, status: 'failed', finished_at: now() })
    .execute();
};
