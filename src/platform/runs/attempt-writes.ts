/** Writes claims and attempts. Each write may be repeated, and may race with another execution of the same attempt. */

import { EnsayoError } from '../../definitions/errors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { isDecided } from '../../definitions/pass-rate.ts';
import { reason } from '../../definitions/reason.ts';
import type { Attempt } from '../../definitions/records.ts';
import { withoutTranscript } from '../../definitions/transcript.ts';
import type { Score } from '../../evaluation/statistics.ts';
import { addAttempt, countedPartOf, NO_SCORE, type Totals } from '../../evaluation/totals.ts';
import { fromNow, now } from '../store/ids.ts';
import type { Db, Tables, Trx } from '../store/tables.ts';
import { partitionOf } from './partitions.ts';
import type { StoredRun } from './run.ts';
import type { Spending } from './spending.ts';

/** The owner of a claim that has not been renewed for this long is taken to be dead. */
export const CLAIM_MS = 8000;

/** One worker's execution of one attempt. After a crash, or by a race, an attempt may have several. */
export interface Execution {
  run: StoredRun;
  position: number;
  /** A token that marks the rows which this execution wrote. */
  owner: string;
}

export type AttemptState =
  | { is: 'open' | 'recorded' | 'held' }
  /** The worker that claimed it has died. */
  | { is: 'abandoned'; owner: string; tool: string };

export class RunStopped extends EnsayoError {
  constructor() {
    super('run_stopped', reason('runs.stopped'));
  }
}

export async function stateOfAttempt(db: Db, runId: string, position: number): Promise<AttemptState> {
  const row = await db
    .selectFrom('attempts')
    .select(['status', 'owner', 'claimed_tool', 'held_until'])
    .where('run_id', '=', runId)
    .where('position', '=', position)
    .executeTakeFirst();
  if (!row) return { is: 'open' };
  if (row.status !== 'claimed') return { is: 'recorded' };
  if (row.held_until !== null && row.held_until > now()) return { is: 'held' };
  return { is: 'abandoned', owner: row.owner, tool: row.claimed_tool ?? '' };
}

/** Returns false if the attempt already has a result, or another execution's claim. */
async function write(
  trx: Trx,
  { run, position, owner }: Execution,
  values: Omit<Tables['attempts'], 'run_id' | 'position' | 'owner'>,
): Promise<boolean> {
  const written = await trx
    .insertInto('attempts')
    .values({ run_id: run.id, position, owner, ...values })
    .onConflict((clash) =>
      clash
        .columns(['run_id', 'position'])
        .doUpdateSet(({ ref }) => ({
          status: ref('excluded.status'),
          claimed_tool: ref('excluded.claimed_tool'),
          held_until: ref('excluded.held_until'),
          bytes: ref('excluded.bytes'),
          counted: ref('excluded.counted'),
          record: ref('excluded.record'),
          transcript: ref('excluded.transcript'),
        }))
        .where('attempts.status', '=', 'claimed')
        .where('attempts.owner', '=', owner),
    )
    .returning('position')
    .executeTakeFirst();
  return written !== undefined;
}

/** Returns the partition's totals. It throws if the run has stopped. A later stop has to wait for this transaction. */
async function lockPartition(trx: Trx, { run, position }: Execution): Promise<Totals> {
  const row = await trx
    .updateTable('run_tracks')
    .set({ round: run.round })
    .where((is) => is.and(partitionOf(run, position)))
    .returning('tally')
    .executeTakeFirst();
  if (row) return readJson(row.tally);
  throw new RunStopped();
}

/** Throws unless this execution, and no other, may make real calls that write. */
export function claim(db: Db, execution: Execution, tool: string): Promise<void> {
  const values = { claimed_tool: tool, held_until: fromNow(CLAIM_MS), bytes: 0, counted: '', record: '' };
  return db.transaction().execute(async (trx) => {
    if (!(await write(trx, execution, { ...values, status: 'claimed', transcript: null })))
      throw new EnsayoError('claim_lost', reason('runs.claimLost'));
    await lockPartition(trx, execution);
  });
}

/** Renews a claim, or gives it up. */
export async function renewClaim(
  db: Db,
  { run, position, owner }: Execution,
  isAlive: boolean,
): Promise<void> {
  await db
    .updateTable('attempts')
    .set({ held_until: isAlive ? fromNow(CLAIM_MS) : null })
    .where((is) => is.and({ run_id: run.id, position, owner, status: 'claimed' }))
    .execute();
}

/** Returns whether the attempt was stored. If another result was there first, this one is not counted. */
export function recordAttempt(
  db: Db,
  execution: Execution,
  attempt: Attempt,
  spending: Spending,
): Promise<boolean> {
  const { status } = attempt;
  const counted = writeJson(countedPartOf(attempt));
  const whole = writeJson(withoutTranscript(attempt));
  const transcript = attempt.transcript ? writeJson(attempt.transcript) : null;
  const values = { status, claimed_tool: null, held_until: null, bytes: Buffer.byteLength(whole) };
  return db.transaction().execute(async (trx) => {
    if (!(await write(trx, execution, { ...values, counted, record: whole, transcript }))) return false;
    const totals = await lockPartition(trx, execution);
    await spending.clear(trx);
    addAttempt(totals, attempt, await raiseScore(trx, execution, status));
    await trx
      .updateTable('run_tracks')
      .set({ tally: writeJson(totals) })
      .where((is) => is.and(partitionOf(execution.run, execution.position)))
      .execute();
    return true;
  });
}

/** Only one attempt of each scenario is retried, whichever workers make them. Returns whether it is this one. */
export async function reserveRetry(db: Db, { run, position }: Execution): Promise<boolean> {
  const { repeat } = run.header;
  if (repeat === 1) return true;
  const row = await db
    .insertInto('run_scores')
    .values({
      run_id: run.id,
      scenario: Math.floor(position / repeat),
      ...NO_SCORE,
      retried_position: position,
    })
    .onConflict((clash) =>
      clash.columns(['run_id', 'scenario']).doUpdateSet(({ fn, val }) => ({
        retried_position: fn.coalesce('run_scores.retried_position', val(position)),
      })),
    )
    .returning('retried_position')
    .executeTakeFirstOrThrow();
  return row.retried_position === position;
}

/** Returns the score that the attempt's scenario had before. */
async function raiseScore(trx: Trx, { run, position }: Execution, status: Attempt['status']): Promise<Score> {
  const { repeat } = run.header;
  if (repeat === 1 || !isDecided({ status })) return NO_SCORE;
  const passed = Number(status === 'passed');
  const { passes, tries } = await trx
    .insertInto('run_scores')
    .values({ run_id: run.id, scenario: Math.floor(position / repeat), passes: passed, tries: 1 })
    .onConflict((clash) =>
      clash.columns(['run_id', 'scenario']).doUpdateSet((row) => ({
        passes: row('run_scores.passes', '+', passed),
        tries: row('run_scores.tries', '+', 1),
      })),
    )
    .returning(['passes', 'tries'])
    .executeTakeFirstOrThrow();
  return { passes: passes - passed, tries: tries - 1 };
}
