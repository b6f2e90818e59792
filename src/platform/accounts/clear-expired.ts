import type { Platform } from '../platform.ts';
import { now } from '../store/ids.ts';

/** Only frees space: what has expired is refused whether or not it is still there. */
export async function clearExpired({ db }: Platform): Promise<void> {
  await db.deleteFrom('sessions').where('expiresAt', '<', now()).execute();
  await db.deleteFrom('links').where('expires_at', '<', now()).execute();
  await db.deleteFrom('guesses').where('expires_at', '<', now()).execute();
}
