/** Finds who sent a request, from its API key, or from its session cookie and the organisation that it names. */

import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import { type Reason, reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import { callerWithKey } from '../platform/access/api-keys.ts';
import { membershipsOf } from '../platform/access/members.ts';
import type { Caller } from '../platform/access/roles.ts';
import { hasSessionCookie, type Visitor } from '../platform/accounts/sessions.ts';
import { Refusal } from '../platform/refusal.ts';
import { clientAddress } from './client-address.ts';
import type { RequestContext } from './route.ts';

const ORGANISATION = 'Ensayo-Organisation';

export const apiKeyIn = (http: Context): string | undefined =>
  /^Bearer +(\S+)$/i.exec(http.req.header('authorization') ?? '')?.[1];

export const visitorOf = ({ http, server: { proxies } }: RequestContext): Visitor => ({
  address: clientAddress(getConnInfo(http).remote.address ?? '', http.req.header('x-forwarded-for'), proxies),
  cookie: http.req.header('cookie'),
});

export function unauthenticated(message: Reason, header: string): Refusal {
  return new Refusal(401, 'unauthenticated', message, [header]).withHeaders({ 'www-authenticate': 'Bearer' });
}

export async function authenticate(context: RequestContext): Promise<Caller> {
  const { http, server } = context;
  const key = apiKeyIn(http);
  if (!key && !hasSessionCookie(http.req.header('cookie')))
    throw unauthenticated(reason('requests.noCredentials'), 'Authorization');
  const caller = await callerOf(context);
  if (caller) {
    await server.rate.ofMember(caller.id);
    return caller;
  }
  await server.rate.ofBadCredentials(visitorOf(context).address);
  throw key
    ? unauthenticated(reason('requests.unknownKey'), 'Authorization')
    : unauthenticated(reason('requests.sessionEnded'), 'Cookie');
}

/** Unlike `authenticate`, it does not count toward the member's rate limit, so a stream may call it repeatedly. */
export function callerOf(context: RequestContext): Promise<Caller | undefined> {
  const key = apiKeyIn(context.http);
  return key ? callerWithKey(context.platform.db, key) : callerWithCookie(context);
}

/** The header is required because another site can make a browser send the cookie, but not the header. */
async function callerWithCookie(context: RequestContext): Promise<Caller | undefined> {
  const { http, platform, server } = context;
  const header = http.req.header(ORGANISATION);
  if (!header)
    throw unauthenticated(reason('requests.needsOrganisation', { header: ORGANISATION }), ORGANISATION);
  const visitor = visitorOf(context);
  const session = await server.sessions.find(visitor);
  if (!session) return undefined;
  // A browser sends a header in Latin-1, and curl in UTF-8.
  const names = [header, Buffer.from(header, 'latin1').toString()];
  const memberships = await membershipsOf(platform.db, session.person.id);
  const caller =
    memberships.find(({ organisationId }) => organisationId === header) ??
    memberships.find(({ organisationName }) => names.includes(organisationName));
  if (caller) return caller;
  await server.rate.ofBadCredentials(visitor.address);
  const message = reason('requests.notInOrganisation', { name: quote(header, 80) });
  throw new Refusal(404, 'not_found', message, [ORGANISATION]);
}

/** Protects the sign-in routes from forged requests. A client that is not a browser sends neither header, and passes. */
export function refuseOtherSites({ http, server: { url } }: RequestContext): void {
  const site = http.req.header('sec-fetch-site');
  const origin = http.req.header('origin');
  const isOwn = site
    ? site === 'same-origin' || site === 'none'
    : !origin || origin === new URL(url).origin || URL.parse(origin)?.host === http.req.header('host');
  if (!isOwn) throw new Refusal(403, 'cross_site', reason('requests.crossSite', { url }), ['Origin']);
}
