/** Writes claims and attempts. Each write may be repeated, and may race with another go at the same attempt. */
import { EnsayoError } from '../../definitions/errors.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { isDecided } from '../../definitions/pass-rate.ts';
import { reason } from '../../definitions/reason.ts';
import type { Attempt } from '../../definitions/records.ts';
import { withoutTranscript } from '../../definitions/transcript.ts';
import type { Counted } from '../../evaluation/run-tally.ts';
import { now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { StoredRun } from './run.ts';
import type { Spending } from './spending.ts';
import type { RunTables } from './tables.ts';
import { addAttempt, type Score, type StoredTally } from './tally.ts';
import { trackOf } from './tracks.ts';

/** How long a claim that is not renewed is still taken to have a living owner. */
export const HOLD_MS = 8000;

export interface Go {
  run: StoredRun;
  position: number;
  owner: string;
}

export type Standing =
  | { is: 'open' | 'recorded' | 'held' }
  /** The go that had claimed it is dead. */
  | { is: 'abandoned'; owner: string; tool: string };

export class RunStopped extends EnsayoError {
  constructor() {
    super('run_stopped', reason('runs.stopped'));
  }
}

const heldUntil = (): string => new Date(Date.now() + HOLD_MS).toISOString();

export async function standingOf(db: Db, runId: string, position: number): Promise<Standing> {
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

/** False if the attempt has a result already, or another go's claim. */
async function write(
  trx: Trx,
  { run, position, owner }: Go,
  values: Omit<RunTables['attempts'], 'run_id' | 'position' | 'owner'>,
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

/** Gives the track's tally. A stop has to wait for this transaction, or else has ended it. */
async function lockTrack(trx: Trx, { run, position }: Go): Promise<StoredTally> {
  const row = await trx
    .updateTable('run_tracks')
    .set({ round: run.round })
    .where((is) => is.and(trackOf(run, position)))
    .returning('tally')
    .executeTakeFirst();
  if (row) return readJson(row.tally);
  throw new RunStopped();
}

/** Throws unless this go, and no other, may make real calls that write. */
export function claim(db: Db, go: Go, tool: string): Promise<void> {
  const values = { claimed_tool: tool, held_until: heldUntil(), bytes: 0, counted: '', record: '' };
  return db.transaction().execute(async (trx) => {
    if (!(await write(trx, go, { ...values, status: 'claimed', transcript: null })))
      throw new EnsayoError('claim_lost', reason('runs.claimLost'));
    await lockTrack(trx, go);
  });
}

/** Says that the claim's owner lives on, or that it has given up. */
export async function holdClaim(db: Db, { run, position, owner }: Go, isAlive: boolean): Promise<void> {
  await db
    .updateTable('attempts')
    .set({ held_until: isAlive ? heldUntil() : null })
    .where((is) => is.and({ run_id: run.id, position, owner, status: 'claimed' }))
    .execute();
}

/** Gives whether this was the write that took. Only then is the attempt counted. */
export function record(db: Db, go: Go, attempt: Attempt, spending: Spending): Promise<boolean> {
  const { scenario, status, usage, durationMs, scripted } = attempt;
  const counted = writeJson({ scenario, status, usage, durationMs, scripted } satisfies Counted);
  const whole = writeJson(withoutTranscript(attempt));
  const transcript = attempt.transcript ? writeJson(attempt.transcript) : null;
  const values = { status, claimed_tool: null, held_until: null, bytes: Buffer.byteLength(whole) };
  return db.transaction().execute(async (trx) => {
    if (!(await write(trx, go, { ...values, counted, record: whole, transcript }))) return false;
    const tally = await lockTrack(trx, go);
    await spending.clear(trx);
    addAttempt(tally, attempt, await raiseScore(trx, go, status));
    await trx
      .updateTable('run_tracks')
      .set({ tally: writeJson(tally) })
      .where((is) => is.and(trackOf(go.run, go.position)))
      .execute();
    return true;
  });
}

/** Gives the score that the attempt's scenario had before. */
async function raiseScore(trx: Trx, { run, position }: Go, status: Attempt['status']): Promise<Score> {
  const { repeat } = run.facts;
  if (repeat === 1 || !isDecided({ status })) return { passes: 0, tries: 0 };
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
