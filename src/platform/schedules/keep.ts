/** An entry's next due time is a row, and a task that waits for it. Both are saved in the entry's own transaction. */

import { writeJson } from '../../definitions/json.ts';
import type { Schedule } from '../../definitions/schedule.ts';
import type { Entry } from '../entries/entry.ts';
import type { Trx } from '../store/tables.ts';
import type { TaskQueue } from '../tasks/queue.ts';
import type { NewTask } from '../tasks/task.ts';
import { nextDue, timingOf } from './due-times.ts';

export const DUE_TASK = 'schedule.due';

export const SCHEDULED_KINDS = ['evaluations', 'employees'] as const;
export type ScheduledKind = (typeof SCHEDULED_KINDS)[number];

export const canBeScheduled = (entry: Entry): entry is Entry<ScheduledKind> =>
  (SCHEDULED_KINDS as readonly string[]).includes(entry.kind);

export const scheduleOf = ({ settings }: Entry<ScheduledKind>): Schedule | undefined =>
  settings.schedule as Schedule | undefined;

export const dueTask = (organisationId: string, entryId: string, dueAt: Date): NewTask => ({
  kind: DUE_TASK,
  organisationId,
  subject: entryId,
  data: dueAt.toISOString(),
  notBefore: dueAt,
  lane: 'urgent',
});

export function checkSchedule(entry: Entry): void {
  const schedule = canBeScheduled(entry) && scheduleOf(entry);
  if (schedule) timingOf(schedule);
}

/** Call it in the transaction that saves the entry. The due time stays as it is unless the schedule has changed. */
export async function keepSchedule(
  queue: TaskQueue,
  trx: Trx,
  organisationId: string,
  entry: Entry,
): Promise<void> {
  if (!canBeScheduled(entry)) return;
  const schedule = scheduleOf(entry);
  if (schedule === undefined) return dropSchedule(queue, trx, entry);
  const timing = timingOf(schedule);
  const isPaused = entry.settings.paused === true;
  const dueAt = isPaused ? undefined : nextDue(timing, new Date());
  const changing = { timing: writeJson(isPaused ? null : timing), due_at: dueAt?.toISOString() ?? null };
  const changed = await trx
    .insertInto('schedules')
    .values({ entry_id: entry.id, organisation_id: organisationId, ...changing })
    .onConflict((clash) =>
      clash.column('entry_id').doUpdateSet(changing).where('schedules.timing', '!=', changing.timing),
    )
    .returning('entry_id')
    .executeTakeFirst();
  if (!changed) return;
  await queue.drop(trx, DUE_TASK, entry.id);
  if (dueAt) await queue.add(trx, [dueTask(organisationId, entry.id, dueAt)]);
}

/** Call it in the transaction that deletes the entry. */
export async function dropSchedule(queue: TaskQueue, trx: Trx, entry: Entry): Promise<void> {
  if (!canBeScheduled(entry)) return;
  await trx.deleteFrom('schedules').where('entry_id', '=', entry.id).execute();
  await queue.drop(trx, DUE_TASK, entry.id);
}
