/** better-auth, set up for our store. None of its own routes is served. */
import { betterAuth } from 'better-auth';
import type { Platform } from '../platform.ts';
import { newId } from '../store/ids.ts';
import { PASSWORD_CHARS } from './people.ts';

export { isAPIError } from 'better-auth/api';

const SESSION_SECONDS = 7 * 24 * 60 * 60;

export type Auth = ReturnType<typeof createAuth>;

export function createAuth({ db, sealer }: Platform, url: string) {
  const secret = sealer.derive('sessions');
  return betterAuth({
    baseURL: url,
    // With both given, neither is read from the environment.
    secret,
    secrets: [{ version: 1, value: secret }],
    // On PostgreSQL too, "sqlite" has times and booleans kept as text and integers. A transaction of its own would
    // hold SQLite's one connection while a password is hashed.
    database: { db, type: 'sqlite', transaction: false },
    user: { modelName: 'people' },
    account: { modelName: 'credentials' },
    session: { modelName: 'sessions', expiresIn: SESSION_SECONDS },
    emailAndPassword: { enabled: true, disableSignUp: true, maxPasswordLength: PASSWORD_CHARS.most },
    advanced: {
      cookiePrefix: 'ensayo',
      useSecureCookies: url.startsWith('https:'),
      database: { generateId: newId, validateSchema: false },
      ipAddress: { disableIpTracking: true },
    },
    rateLimit: { enabled: false },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}
