/** The routes under /api/auth: signing in and out, and using a one-time link. */

import type { Context } from 'hono';
import * as z from 'zod';
import type { SessionView } from '../../../definitions/api/accounts.ts';
import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { label } from '../../../definitions/values.ts';
import { membershipsOf } from '../../../platform/access/members.ts';
import { makeFirstAdmin } from '../../../platform/accounts/first-admin.ts';
import { acceptInvitation } from '../../../platform/accounts/invitations.ts';
import { describeLink } from '../../../platform/accounts/links.ts';
import { resetPassword } from '../../../platform/accounts/password-reset.ts';
import { email, newPassword, password } from '../../../platform/accounts/people.ts';
import type { Session } from '../../../platform/accounts/sessions.ts';
import { unauthenticated, visitorOf } from '../../authenticate.ts';
import { type RequestContext, type Route, route } from '../../route.ts';

/** Anyone may send these bodies, so they are small. */
const OPEN = { access: 'open', bodyBytes: 16 * 1024 } as const;

const SIGNS_IN = { description: 'Signed in, with the session in a cookie.' };

const token = z.string().describe('What follows "#" in the link.');

function setCookies(http: Context, cookies: string[]): void {
  for (const cookie of cookies) http.header('set-cookie', cookie, { append: true });
}

async function signedIn({ http, platform }: RequestContext, session: Session): Promise<SessionView> {
  const { person, cookies } = session;
  const organisations = (await membershipsOf(platform.db, person.id)).map((member) => ({
    id: member.organisationId,
    name: member.organisationName,
    role: member.role,
    memberId: member.id,
  }));
  setCookies(http, cookies);
  return { person, organisations };
}

function requireSession(session: Session | undefined): Session {
  if (session) return session;
  throw unauthenticated(reason('requests.notSignedIn'), 'Cookie');
}

export const signInRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/auth/sign-in',
    summary: 'Sign in',
    ...OPEN,
    body: settings({ email, password }),
    responds: SIGNS_IN,
    handle: async (request) =>
      signedIn(request, await request.server.sessions.signIn(visitorOf(request), request.body)),
  }),
  route({
    method: 'POST',
    path: '/api/auth/sign-out',
    summary: 'Sign out',
    ...OPEN,
    responds: { status: 204, description: 'The session has ended, if there was one.' },
    handle: async (request) =>
      setCookies(request.http, await request.server.sessions.signOut(visitorOf(request))),
  }),
  route({
    method: 'GET',
    path: '/api/auth/session',
    summary: 'See who is signed in, and their organisations',
    description: 'It takes the cookie alone, and renews the session.',
    ...OPEN,
    responds: { description: 'The person.' },
    async handle(request) {
      const session = await request.server.sessions.find(visitorOf(request), { renew: true });
      return signedIn(request, requireSession(session));
    },
  }),
  route({
    method: 'POST',
    path: '/api/auth/change-password',
    summary: 'Change your password',
    description: 'It takes the cookie alone, and ends all your other sessions.',
    ...OPEN,
    body: settings({ password, newPassword }),
    responds: SIGNS_IN,
    async handle(request) {
      const { sessions } = request.server;
      const visitor = visitorOf(request);
      const { person } = requireSession(await sessions.find(visitor));
      return signedIn(request, await sessions.changePassword(visitor, person, request.body));
    },
  }),
  route({
    method: 'POST',
    path: '/api/auth/link',
    summary: 'See what a one-time link is for, without using it',
    ...OPEN,
    body: settings({ token }),
    responds: { description: 'Its "kind" is the route under /api/auth that uses it.' },
    handle: (request) => describeLink(request.platform, visitorOf(request), request.body.token),
  }),
  route({
    method: 'POST',
    path: '/api/auth/setup',
    summary: 'Make the first admin',
    description: 'The organisation is made, or joined if it exists.',
    ...OPEN,
    body: settings({
      token,
      name: label,
      email,
      password: newPassword,
      organisation: label.default('default'),
    }),
    responds: SIGNS_IN,
    async handle(request) {
      const { platform, server, body } = request;
      await makeFirstAdmin(platform, visitorOf(request), body);
      return signedIn(request, await server.sessions.start(body));
    },
  }),
  route({
    method: 'POST',
    path: '/api/auth/invitation',
    summary: 'Accept an invitation',
    description:
      'A new account needs a name and a password. One that exists needs its password, or its cookie.',
    ...OPEN,
    body: settings({ token, name: label.optional(), password: password.optional() }),
    responds: SIGNS_IN,
    async handle(request) {
      const { platform, server, body } = request;
      return signedIn(request, await acceptInvitation(platform, server.sessions, visitorOf(request), body));
    },
  }),
  route({
    method: 'POST',
    path: '/api/auth/reset-password',
    summary: 'Set a new password, with a link from the operator',
    description: "It ends all of the person's sessions.",
    ...OPEN,
    body: settings({ token, password: newPassword }),
    responds: SIGNS_IN,
    async handle(request) {
      const { platform, server, body } = request;
      const credentials = await resetPassword(platform, visitorOf(request), body);
      return signedIn(request, await server.sessions.start(credentials));
    },
  }),
];
