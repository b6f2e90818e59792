import type { ScheduleView } from '../../definitions/api/schedules.ts';
import { reason, withData } from '../../definitions/reason.ts';
import { type Actor, may } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { oldestFirst, type Page, type PageRequest, pageOf } from '../store/pages.ts';
import { readReason } from '../store/stored-reason.ts';
import type { Tables } from '../store/tables.ts';
import { canBeScheduled, scheduleOf } from './keep.ts';

/** In the order in which their entries were made. */
export async function listSchedules(
  { db, workspaces }: Platform,
  actor: Actor,
  request: PageRequest,
): Promise<Page<ScheduleView>> {
  const rows = await db
    .selectFrom('schedules')
    .selectAll()
    .where('organisation_id', '=', actor.organisationId)
    .$call(oldestFirst('entry_id', request))
    .execute();
  const workspace = await workspaces.current(actor.organisationId);
  const entries = new Map(workspace.entries.filter(canBeScheduled).map((entry) => [entry.id, entry]));

  /** Gives nothing for an entry that has just been deleted. */
  function show(row: Tables['schedules']): ScheduleView | [] {
    const entry = entries.get(row.entry_id);
    if (!entry) return [];
    const problem = readReason(row.last_problem, row.last_problem_data);
    return {
      kind: entry.kind,
      name: entry.name,
      schedule: scheduleOf(entry),
      paused: entry.settings.paused === true,
      nextDueAt: row.due_at,
      lastDueAt: row.last_due_at,
      ...(problem &&
        withData('lastProblem', may(actor, 'build') ? problem : reason('schedules.hiddenProblem'))),
    };
  }

  const { items, next } = pageOf(rows, request, (row) => row.entry_id, show);
  return { items: items.flat(), next };
}
