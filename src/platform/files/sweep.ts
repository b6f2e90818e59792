/** Drops the bytes that no file has any longer, once no run can need them. */
import type { Platform } from '../platform.ts';
import type { Db } from '../store/tables.ts';

/** A run that is just being started has read its files, and is not in the store yet. */
const STARTING_MS = 60_000;
/** How many are spared for that. A tool that writes retires one with every call. */
const MOST_SPARED = 4;

export async function dropUnneeded(db: Db, organisationId: string): Promise<void> {
  const retired = await db
    .selectFrom('uploads')
    .select(['sha256', 'stored_at', 'retired_at'])
    .where('organisation_id', '=', organisationId)
    .where('retired_at', 'is not', null)
    .orderBy('retired_at', 'desc')
    .execute();
  for (const [index, { sha256, retired_at: retiredAt }] of retired.entries()) {
    const lastStart = new Date(Date.parse(retiredAt ?? '') + STARTING_MS);
    if (index < MOST_SPARED && lastStart > new Date()) continue;
    await db
      .deleteFrom('uploads')
      .where('organisation_id', '=', organisationId)
      .where('sha256', '=', sha256)
      .where('retired_at', '=', retiredAt)
      .execute();
  }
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
