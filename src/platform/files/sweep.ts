/** Drops the bytes that no file has any longer, once no run can need them. */
import type { Platform } from '../platform.ts';
import { fromNow } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { Snapshot } from '../workspace/snapshot.ts';

/** Retired bytes are kept this long, for a run that has taken its snapshot and has not yet recorded its uploads. */
const STARTING_MS = 60_000;
/** The most that are kept for that reason, since a tool that writes retires one version with every call. */
const MOST_SPARED = 4;

export const uploadHashesIn = ({ entries }: Snapshot): string[] => [
  ...new Set(entries.flatMap(({ kind, settings }) => (kind === 'files' ? String(settings.sha256) : []))),
];

/** Keeps these uploads for as long as the run is under way, or can be resumed. */
export async function holdUploads(trx: Trx, runId: string, hashes: readonly string[]): Promise<void> {
  for (const sha256 of hashes)
    await trx.insertInto('run_uploads').values({ run_id: runId, sha256 }).execute();
}

export async function dropUnneeded(db: Db, organisationId: string): Promise<void> {
  const held = db
    .selectFrom('run_uploads')
    .innerJoin('runs', 'runs.id', 'run_id')
    .select('sha256')
    .where('runs.organisation_id', '=', organisationId)
    .where('status', 'in', ['queued', 'running', 'cancelled']);
  const spared = db
    .selectFrom('uploads')
    .select('sha256')
    .where('organisation_id', '=', organisationId)
    .where('retired_at', '>', fromNow(-STARTING_MS))
    .orderBy('retired_at', 'desc')
    .limit(MOST_SPARED);
  await db
    .deleteFrom('uploads')
    .where('organisation_id', '=', organisationId)
    .where('retired_at', 'is not', null)
    .where('sha256', 'not in', held)
    .where('sha256', 'not in', spared)
    .execute();
}

export async function sweepUploads({ db }: Platform, signal: AbortSignal): Promise<void> {
  const owners = await db
    .selectFrom('uploads')
    .select('organisation_id')
    .distinct()
    .where('retired_at', 'is not', null)
    .execute();
  for (const { organisation_id: id } of owners) if (!signal.aborted) await dropUnneeded(db, id);
}
