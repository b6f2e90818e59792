/** What happens when a due time comes. */
import { EnsayoError } from '../../definitions/errors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { scheduledWork } from '../live/scheduled.ts';
import type { Platform } from '../platform.ts';
import { scheduledRun } from '../runs/scheduled.ts';
import type { Trx } from '../store/tables.ts';
import type { Firing, Task, TaskHandler } from '../tasks/task.ts';
import { nextDue } from './due-times.ts';
import { canBeScheduled, DUE_TASK, dueTask, type ScheduledKind } from './keep.ts';

const FIRINGS: Record<ScheduledKind, Firing> = { evaluations: scheduledRun, employees: scheduledWork };

export const scheduleTasks: Record<string, TaskHandler> = { [DUE_TASK]: fire };

async function fire({ organisationId, subject: entryId, data }: Task, platform: Platform): Promise<void> {
  const dueAt = new Date(String(data));
  const stillDue = { entry_id: entryId, due_at: dueAt.toISOString() };
  const row = await platform.db
    .selectFrom('schedules')
    .select('timing')
    .where((schedule) => schedule.and(stillDue))
    .executeTakeFirst();
  const workspace = await platform.workspaces.current(organisationId);
  const entry = workspace.entries.find(({ id }) => id === entryId);
  if (!row || !entry || !canBeScheduled(entry)) return;

  /** Whoever moves the due time on is the one who starts the work. */
  const useUp = (start: (trx: Trx) => Promise<void>, problem?: string): Promise<void> =>
    platform.db.transaction().execute(async (trx) => {
      // A save takes this lock first too. Without it, each could hold a row that the other needs.
      await trx
        .updateTable('organisations')
        .set((organisation) => ({ revision: organisation.ref('revision') }))
        .where('id', '=', organisationId)
        .execute();
      // From now, so that all the times missed in a downtime come to this one.
      const next = nextDue(readJson(row.timing), new Date(Math.max(Date.now(), dueAt.getTime())));
      const { numUpdatedRows } = await trx
        .updateTable('schedules')
        .set({
          due_at: next?.toISOString() ?? null,
          last_due_at: stillDue.due_at,
          last_problem: problem === undefined ? null : writeJson(problem),
        })
        .where((schedule) => schedule.and({ ...stillDue, timing: row.timing }))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      await start(trx);
      if (next) await platform.queue.add(trx, [dueTask(organisationId, entryId, next)]);
    });

  try {
    await useUp(await FIRINGS[entry.kind](platform, workspace, entry, dueAt));
  } catch (error) {
    // Trying again mends a store that was away, but not a definition that is refused.
    if (!(error instanceof EnsayoError)) throw error;
    platform.log.warn({ organisationId, entryId, code: error.code }, 'A schedule could not start its work');
    await useUp(async () => {}, workspace.origin.secrets.hideIn(error.message));
  }
}
