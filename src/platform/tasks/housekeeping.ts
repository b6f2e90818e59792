/** Chores that a worker does now and then, such as removing what has expired. */
import { setTimeout as sleep } from 'node:timers/promises';
import { sweepUploads } from '../files/sweep.ts';
import type { Platform } from '../platform.ts';
import { DAY_MS, fromNow, now } from '../store/ids.ts';

const HOUR_MS = 3_600_000;
/** How long a live step is kept after it ends. A conversation's steps last as long as it does. */
const KEPT_DAYS = { api: 30, employee: 90 };
const STEPS_AT_ONCE = 500;

/** Every worker does it, so two may at once: it has to be harmless twice. It ends soon after `signal` aborts. */
export type Chore = (platform: Platform, signal: AbortSignal) => Promise<void>;

/** By the name that the log gives it. */
export const CHORES: Record<string, Chore> = {
  'expired sign-ins': clearExpired,
  'unneeded uploads': sweepUploads,
  'old live steps': forgetOldSteps,
};

/** Does every chore at once, and then every hour until `signal` aborts. Never rejects. */
export async function runHousekeeping(
  platform: Platform,
  signal: AbortSignal,
  chores = CHORES,
): Promise<void> {
  while (!signal.aborted) {
    for (const [name, chore] of Object.entries(chores)) {
      if (signal.aborted) return;
      await chore(platform, signal).catch((err: unknown) => {
        if (!signal.aborted) platform.log.error({ chore: name, err }, 'A chore failed');
      });
    }
    await sleep(HOUR_MS, undefined, { signal }).catch(() => {});
  }
}

/** Only frees space: what has expired is refused whether or not it is still there. */
export async function clearExpired({ db }: Platform): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<', now()).execute();
  await db.deleteFrom('links').where('expires_at', '<', now()).execute();
  await db.deleteFrom('guesses').where('expires_at', '<', now()).execute();
}

export async function forgetOldSteps({ db }: Platform, signal: AbortSignal): Promise<void> {
  for (const source of ['api', 'employee'] as const) {
    const old = db
      .selectFrom('live_steps')
      .select('id')
      .where('source', '=', source)
      .where('finished_at', '<', fromNow(-KEPT_DAYS[source] * DAY_MS))
      .limit(STEPS_AT_ONCE);
    while (!signal.aborted) {
      const { numDeletedRows } = await db.deleteFrom('live_steps').where('id', 'in', old).executeTakeFirst();
      if (numDeletedRows === 0n) break;
    }
  }
}
