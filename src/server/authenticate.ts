import type { Context } from 'hono';
import { callerWithKey } from '../platform/access/api-keys.ts';
import type { Caller } from '../platform/access/roles.ts';
import type { Platform } from '../platform/platform.ts';
import { Refusal } from '../platform/refusal.ts';

export async function authenticate(http: Context, { db }: Platform): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(http.req.header('authorization') ?? '')?.[1];
  const caller = key && (await callerWithKey(db, key));
  if (caller) return caller;
  const message = key
    ? 'This API key is not known, or has expired. Ask an admin for a new one.'
    : 'Sign in, or send an API key in the header "Authorization: Bearer KEY".';
  const refusal = new Refusal(401, 'unauthenticated', message, ['Authorization']);
  refusal.headers['www-authenticate'] = 'Bearer';
  throw refusal;
}
