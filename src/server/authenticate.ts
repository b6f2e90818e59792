/** Who sent a request: an API key says so, or a session cookie with the name of an organisation. */
import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import { quote } from '../definitions/text.ts';
import { callerWithKey } from '../platform/access/api-keys.ts';
import { membershipsOf } from '../platform/access/members.ts';
import type { Caller } from '../platform/access/roles.ts';
import { hasSessionCookie, type Visitor } from '../platform/accounts/sessions.ts';
import type { Platform } from '../platform/platform.ts';
import { Refusal } from '../platform/refusal.ts';
import { clientAddress } from './client-address.ts';
import type { ServerSettings } from './route.ts';

const ORGANISATION = 'Ensayo-Organisation';

export const keyIn = (http: Context): string | undefined =>
  /^Bearer +(\S+)$/i.exec(http.req.header('authorization') ?? '')?.[1];

export const visitorOf = (http: Context, { proxies }: ServerSettings): Visitor => ({
  address: clientAddress(getConnInfo(http).remote.address ?? '', http.req.header('x-forwarded-for'), proxies),
  cookie: http.req.header('cookie'),
});

export function unauthenticated(message: string, header: string): Refusal {
  const refusal = new Refusal(401, 'unauthenticated', message, [header]);
  refusal.headers['www-authenticate'] = 'Bearer';
  return refusal;
}

export async function authenticate(
  http: Context,
  platform: Platform,
  server: ServerSettings,
): Promise<Caller> {
  const key = keyIn(http);
  if (!key && !hasSessionCookie(http.req.header('cookie')))
    throw unauthenticated(
      'Sign in, or send an API key in the header "Authorization: Bearer KEY".',
      'Authorization',
    );
  const caller = await callerOf(http, platform, server);
  if (caller) {
    await server.rate.ofMember(caller.id);
    return caller;
  }
  await server.rate.ofBadCredentials(visitorOf(http, server).address);
  throw key
    ? unauthenticated(
        'This API key is not known, or has expired. Ask an admin for a new one.',
        'Authorization',
      )
    : unauthenticated('Your session has ended. Sign in again.', 'Cookie');
}

/** Counts against no member's rate, so a response that streams can ask it again and again. */
export function callerOf(
  http: Context,
  platform: Platform,
  server: ServerSettings,
): Promise<Caller | undefined> {
  const key = keyIn(http);
  return key ? callerWithKey(platform.db, key) : callerWithCookie(http, platform, server);
}

/** Another site can make a browser send the cookie, but not the header. */
async function callerWithCookie(
  http: Context,
  { db }: Platform,
  server: ServerSettings,
): Promise<Caller | undefined> {
  const header = http.req.header(ORGANISATION);
  if (!header)
    throw unauthenticated(
      `Beside the cookie, send the header ${ORGANISATION} with a name or an id.`,
      ORGANISATION,
    );
  const visitor = visitorOf(http, server);
  const session = await server.sessions.find(visitor);
  if (!session) return undefined;
  // A browser sends a header in Latin-1, and curl in UTF-8.
  const names = [header, Buffer.from(header, 'latin1').toString()];
  const memberships = await membershipsOf(db, session.person.id);
  const caller =
    memberships.find(({ organisationId }) => organisationId === header) ??
    memberships.find(({ organisationName }) => names.includes(organisationName));
  if (caller) return caller;
  await server.rate.ofBadCredentials(visitor.address);
  const message = `You are in no organisation ${quote(header, 80)}. GET /api/auth/session lists yours.`;
  throw new Refusal(404, 'not_found', message, [ORGANISATION]);
}

/** For the sign-in routes, which need no header of ours. A request that comes from no browser has neither header. */
export function refuseOtherSites(http: Context, { url }: ServerSettings): void {
  const [site, origin] = [http.req.header('sec-fetch-site'), http.req.header('origin')];
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : !origin || origin === new URL(url).origin || URL.parse(origin)?.host === http.req.header('host');
  if (!isOwn)
    throw new Refusal(403, 'cross_site', `This request comes from another site. Open ${url} itself.`, [
      'Origin',
    ]);
}
