/** What happens when a due time comes. */

import { EnsayoError } from '../../definitions/errors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { english, type ReasonOrText } from '../../definitions/reason.ts';
import { raiseRevision } from '../access/organisations.ts';
import { scheduledWork } from '../live/employees.ts';
import type { Platform } from '../platform.ts';
import { scheduledRun } from '../runs/scheduled.ts';
import { dataColumn } from '../store/stored-reason.ts';
import type { Trx } from '../store/tables.ts';
import type { ScheduledAction, Task, TaskHandler } from '../tasks/task.ts';
import { nextDue } from './due-times.ts';
import { canBeScheduled, DUE_TASK, dueTask, type ScheduledKind } from './keep.ts';

const FIRINGS: Record<ScheduledKind, ScheduledAction> = {
  evaluations: scheduledRun,
  employees: scheduledWork,
};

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

  /** Only the worker that moves the schedule to its next due time starts the work, so it is started once. */
  const advance = (start: (trx: Trx) => Promise<void>, problem?: ReasonOrText): Promise<void> =>
    platform.db.transaction().execute(async (trx) => {
      // A save takes this lock first too. Without it, each could hold a row that the other needs.
      await raiseRevision(trx, organisationId, 0);
      // Counting from now skips the other due times that were missed while no worker ran.
      const next = nextDue(readJson(row.timing), new Date(Math.max(Date.now(), dueAt.getTime())));
      const { numUpdatedRows } = await trx
        .updateTable('schedules')
        .set({
          due_at: next?.toISOString() ?? null,
          last_due_at: stillDue.due_at,
          last_problem: problem === undefined ? null : writeJson(english(problem)),
          last_problem_data: dataColumn(problem),
        })
        .where((schedule) => schedule.and({ ...stillDue, timing: row.timing }))
        .executeTakeFirstOrThrow();
      if (numUpdatedRows === 0n) return;
      await start(trx);
      if (next) await platform.queue.add(trx, [dueTask(organisationId, entryId, next)]);
    });

  try {
    await advance(await FIRINGS[entry.kind](platform, workspace, entry, dueAt));
  } catch (error) {
    // A store that is down is worth another try. A definition that is refused is not.
    if (!(error instanceof EnsayoError)) throw error;
    platform.log.warn({ organisationId, entryId, code: error.code }, 'A schedule could not start its work');
    await advance(async () => {}, workspace.origin.secrets.hideInReason(error.reason));
  }
}
