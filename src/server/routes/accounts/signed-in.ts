/** What the routes under /api/auth have in common. */

import type { Context } from 'hono';
import type { SessionView } from '../../../definitions/api/accounts.ts';
import { membershipsOf } from '../../../platform/access/members.ts';
import type { Session } from '../../../platform/accounts/sessions.ts';
import type { Platform } from '../../../platform/platform.ts';

/** Anyone may send these bodies, so they are small. */
export const OPEN = { access: 'open', bodyBytes: 16 * 1024 } as const;

export const SIGNS_IN = { description: 'Signed in, with the session in a cookie.' };

export function setCookies(http: Context, cookies: string[]): void {
  for (const cookie of cookies) http.header('set-cookie', cookie, { append: true });
}

export async function signedIn(
  http: Context,
  { db }: Platform,
  { person, cookies }: Session,
): Promise<SessionView> {
  const organisations = (await membershipsOf(db, person.id)).map((member) => ({
    id: member.organisationId,
    name: member.organisationName,
    role: member.role,
    memberId: member.id,
  }));
  setCookies(http, cookies);
  return { person, organisations };
}
