/** What the routes under /api/auth have in common. */
import type { Context } from 'hono';
import * as z from 'zod';
import { ROLES } from '../../../definitions/roles.ts';
import { membershipsOf } from '../../../platform/access/members.ts';
import type { Session } from '../../../platform/accounts/sessions.ts';
import type { Platform } from '../../../platform/platform.ts';

/** Anyone may send these bodies, so they are small. */
export const OPEN = { access: 'open', bodyBytes: 16 * 1024 } as const;

export const signedInShape = z
  .object({
    person: z.object({ id: z.string(), name: z.string(), email: z.string() }),
    organisations: z.array(
      z.object({ id: z.string(), name: z.string(), role: z.enum(ROLES), memberId: z.string() }),
    ),
  })
  .meta({ id: 'session' });

export const SIGNS_IN = { description: 'Signed in, with the session in a cookie.', schema: signedInShape };

export function setCookies(http: Context, cookies: string[]): void {
  for (const cookie of cookies) http.header('set-cookie', cookie, { append: true });
}

export async function signedIn(
  http: Context,
  { db }: Platform,
  { person, cookies }: Session,
): Promise<z.output<typeof signedInShape>> {
  const organisations = (await membershipsOf(db, person.id)).map((member) => ({
    id: member.organisationId,
    name: member.organisationName,
    role: member.role,
    memberId: member.id,
  }));
  setCookies(http, cookies);
  return { person, organisations };
}
