/** Reads a run's attempts in the order of its scenarios, never more than a batch at a time. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { readJson } from '../../definitions/json.ts';
import type { Attempt } from '../../definitions/records.ts';
import type { CountedAttempt } from '../../evaluation/totals.ts';
import type { Db } from '../store/tables.ts';

/** A batch ends before it would pass this, but has at least one attempt. */
const BATCH_BYTES = 4 * 1024 * 1024;
const RECORDS_AT_ONCE = 500;
const COUNTED_AT_ONCE = 2000;

export const POSITION = /^\d{1,9}$/;

export type PositionedAttempt = Attempt & { position: number };

export interface AttemptQuery {
  after: number;
  /** The last position to look at. */
  upTo?: number;
  limit: number;
  status?: Attempt['status'] | undefined;
}

export async function readAttempts(
  db: Db,
  runId: string,
  { after, upTo, limit, status }: AttemptQuery,
): Promise<{ attempts: PositionedAttempt[]; hasMore: boolean }> {
  const later = db
    .selectFrom('attempts')
    .where('run_id', '=', runId)
    .where('position', '>', after)
    .$if(upTo !== undefined, (query) => query.where('position', '<=', upTo ?? 0))
    .where('status', status ? '=' : '!=', status ?? 'claimed')
    .orderBy('position');
  const sizes = await later
    .select(['position', 'bytes'])
    .limit(limit + 1)
    .execute();
  const positions: number[] = [];
  let room = BATCH_BYTES;
  for (const { position, bytes } of sizes.slice(0, limit)) {
    room -= bytes;
    if (room < 0 && positions.length > 0) break;
    positions.push(position);
  }
  if (positions.length === 0) return { attempts: [], hasMore: false };
  const rows = await db
    .selectFrom('attempts')
    .select(['position', 'record'])
    .where('run_id', '=', runId)
    .where('position', 'in', positions)
    .orderBy('position')
    .execute();
  const attempts = rows.map(({ position, record }) => ({ ...readJson<Attempt>(record), position }));
  return { attempts, hasMore: sizes.length > positions.length };
}

export async function* attemptsOf(db: Db, runId: string): AsyncGenerator<PositionedAttempt> {
  for (let after = -1; ; await nextTurn()) {
    const { attempts, hasMore } = await readAttempts(db, runId, { after, limit: RECORDS_AT_ONCE });
    for (const attempt of attempts) {
      after = attempt.position;
      yield attempt;
    }
    if (!hasMore) return;
  }
}

/** Reads only what is counted of each attempt, which is far quicker than reading it whole. */
export async function* countedOf(
  db: Db,
  runId: string,
): AsyncGenerator<CountedAttempt & { position: number }> {
  for (let after = -1; ; await nextTurn()) {
    const rows = await db
      .selectFrom('attempts')
      .select(['position', 'counted'])
      .where('run_id', '=', runId)
      .where('position', '>', after)
      .where('status', '!=', 'claimed')
      .orderBy('position')
      .limit(COUNTED_AT_ONCE)
      .execute();
    for (const { position, counted } of rows) {
      after = position;
      yield Object.assign(readJson<CountedAttempt>(counted), { position });
    }
    if (rows.length < COUNTED_AT_ONCE) return;
  }
}

/** The range of positions that a scenario's attempts have. */
export async function spanOf(db: Db, runId: string, name: string): Promise<{ after: number; upTo: number }> {
  const positions: number[] = [];
  for await (const { scenario, position } of countedOf(db, runId)) {
    if (scenario === name) positions.push(position);
    else if (positions.length > 0) break;
  }
  return { after: (positions[0] ?? 0) - 1, upTo: positions.at(-1) ?? -1 };
}
