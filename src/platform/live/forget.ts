import type { Platform } from '../platform.ts';
import { DAY_MS, fromNow } from '../store/ids.ts';

/** From the end of the step. A conversation's steps last as long as it does. */
export const KEPT_DAYS = { api: 30, employee: 90 };
const STEPS_AT_ONCE = 500;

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
