/** Times pages on a store that is filled by copying the rows of one real run. */
import { sql } from 'kysely';
import { newId } from '../../src/platform/store/ids.ts';
import { pageOf } from '../../src/platform/store/pages.ts';
import { connect, type Store } from '../../src/platform/store/store.ts';
import type { Db } from '../../src/platform/store/tables.ts';
import { median } from '../median.ts';
import { projectOn, scenarioAt } from '../speed/scenarios.ts';
import { Site } from './site.ts';

const RUN_SIZE = 25;
const COPIES_AT_ONCE = 500;
const REQUESTS = 501;

/** A copy of the run's attempts for each of `places`: a run, and the position at which the copy starts there. */
async function copyAttempts(db: Db, from: string, places: [string, number][]): Promise<void> {
  const values = sql.join(places.map(([id, first]) => sql`(${id}, ${sql.lit(first)})`));
  await sql`
    with places (id, first) as (values ${values})
    insert into attempts (run_id, position, status, owner, bytes, counted, record)
    select id, first + position, status, owner, bytes, counted, record
    from places, attempts where run_id = ${from} and position < ${RUN_SIZE}`.execute(db);
}

/** Half of the attempts go into the real run, and half into small runs. Gives the id of the middle one. */
async function fill({ db, kind }: Store, id: string, attempts: number): Promise<string> {
  const run = await db.selectFrom('runs').selectAll().executeTakeFirstOrThrow();
  const ids = Array.from({ length: attempts / 2 / RUN_SIZE }, newId);
  for (let start = 0; start < ids.length; start += COPIES_AT_ONCE) {
    const some = ids.slice(start, start + COPIES_AT_ONCE);
    await db
      .insertInto('runs')
      .values(some.map((each) => ({ ...run, id: each })))
      .execute();
    const own = some.map((each): [string, number] => [each, 0]);
    const further = some.map((_, index): [string, number] => [id, (start + index) * RUN_SIZE]);
    await copyAttempts(db, id, [...own, ...further.filter(([, first]) => first > 0)]);
  }
  // As PostgreSQL would by itself, in a store that had filled slowly.
  if (kind === 'postgres') await sql`vacuum analyze`.execute(db);
  return ids[ids.length / 2] ?? '';
}

const cursorAfter = (key: string): string | null => pageOf([key, key], { limit: 1 }, String, String).next;

async function timeOf(site: Site, path: string): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 2 * REQUESTS; round++) {
    const startedAt = performance.now();
    const { items } = await site.ask<{ items: unknown[] }>('GET', path);
    times.push(performance.now() - startedAt);
    if (items.length !== 100) throw new Error(`${path} gave ${items.length} items.`);
  }
  return median(times.slice(REQUESTS));
}

/** The milliseconds for a page of runs and for a page of attempts, each from the middle of its list. */
export async function pageTimes(
  postgres: string | undefined,
  baseUrl: string,
  attempts: number,
): Promise<number[]> {
  const site = await Site.open(postgres);
  const store = await connect(site.place, console.error);
  try {
    await site.define(
      projectOn(
        baseUrl,
        Array.from({ length: RUN_SIZE }, (_, index) => scenarioAt(index)),
      ),
    );
    const { id } = await site.run('orders');
    const middle = await fill(store, id, attempts);
    return [
      await timeOf(site, `/evaluations/orders/runs?cursor=${cursorAfter(middle)}`),
      await timeOf(site, `/runs/${id}/attempts?cursor=${cursorAfter(String(attempts / 4))}`),
    ];
  } finally {
    await store.db.destroy();
    await site.close();
  }
}
