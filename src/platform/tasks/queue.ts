/** The rows of tasks, which are the same on both stores. */
import { sql } from 'kysely';
import { newId } from '../store/ids.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { Dispatch, TaskRow } from './dispatch.ts';
import type { Lane } from './tables.ts';
import type { NewTask, Task } from './task.ts';

/** Both stores limit the values that one statement may have. */
const ROWS_AT_ONCE = 1000;
/** The turn of a task that waits for a time. */
const OUT_OF_LINE = 0;

export class TaskQueue {
  readonly dispatch: Dispatch;
  readonly #db: Db;
  readonly #sealer: Sealer;

  constructor(db: Db, sealer: Sealer, dispatch: Dispatch) {
    this.dispatch = dispatch;
    this.#db = db;
    this.#sealer = sealer;
  }

  /** The tasks exist if, and only if, the transaction commits. */
  async add(trx: Trx, tasks: readonly NewTask[]): Promise<void> {
    const nextTurn = turnsIn(trx);
    const rows: Omit<TaskRow, 'lease_token' | 'lease_end'>[] = [];
    for (const { kind, organisationId, subject, data, notBefore, lane = 'ordinary' } of tasks) {
      const isPutOff = notBefore !== undefined && notBefore.getTime() > Date.now();
      rows.push({
        id: newId(),
        organisation_id: organisationId,
        kind,
        subject,
        lane,
        starts: 0,
        data: data === undefined ? null : this.#sealer.seal(data),
        turn: isPutOff ? OUT_OF_LINE : await nextTurn(organisationId, lane),
        not_before: notBefore?.toISOString() ?? null,
      });
    }
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
      await trx
        .insertInto('tasks')
        .values(rows.slice(start, start + ROWS_AT_ONCE))
        .execute();
    for (const lane of new Set(rows.map((row) => row.lane))) await this.dispatch.announce(trx, lane);
  }

  /** Removes a subject's tasks of one kind. One that is under way is not stopped. */
  async drop(trx: Trx, kind: string, subject: string): Promise<void> {
    await trx.deleteFrom('tasks').where('subject', '=', subject).where('kind', '=', kind).execute();
  }

  /** For a worker. Gives nothing if the task has been done or dropped. `starts` includes this one. */
  async begin(id: string): Promise<{ task: Task; starts: number } | undefined> {
    const row = await this.#db
      .updateTable('tasks')
      .set((task) => ({ turn: sql<number>`-abs(turn)`, starts: task('starts', '+', 1) }))
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirst();
    if (!row) return undefined;
    const task: Task = {
      id,
      kind: row.kind,
      organisationId: row.organisation_id,
      subject: row.subject,
      ...(row.data !== null && { data: this.#sealer.open(row.data) }),
    };
    return { task, starts: row.starts };
  }

  /** For a worker. */
  async end(id: string): Promise<void> {
    await this.#db.deleteFrom('tasks').where('id', '=', id).execute();
  }
}

/**
 * Gives a function that hands out turns, for fair queuing. An organisation's tasks get one turn after another, from the
 * turn that is being served. So a newcomer's first task waits no longer than the next task of an organisation that has
 * thousands in line. Two transactions may hand out the same turn, which does no harm.
 */
function turnsIn(trx: Trx): (organisationId: string, lane: Lane) => Promise<number> {
  const given = new Map<string, number>();
  return async (organisationId, lane) => {
    const key = `${organisationId} ${lane}`;
    const last = given.get(key);
    const turn = last === undefined ? await firstFreeTurn(trx, organisationId, lane) : last + 1;
    given.set(key, turn);
    return turn;
  };
}

async function firstFreeTurn(trx: Trx, organisationId: string, lane: Lane): Promise<number> {
  const inLane = trx.selectFrom('tasks').select('turn').where('lane', '=', lane).limit(1);
  const inLine = inLane.where('turn', '>', OUT_OF_LINE);
  const { served, own, begun } = await trx
    .selectNoFrom([
      inLane.orderBy('turn').as('begun'),
      inLine.orderBy('turn').as('served'),
      inLine.where('organisation_id', '=', organisationId).orderBy('turn', 'desc').as('own'),
    ])
    .executeTakeFirstOrThrow();
  if (own !== null) return own + 1;
  // A task whose worker dies comes back with the turn that it had, so none that is added later may get a lower one.
  return served ?? Math.abs(begun ?? OUT_OF_LINE) + 1;
}
