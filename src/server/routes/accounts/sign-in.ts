import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { email, newPassword, password } from '../../../platform/accounts/people.ts';
import type { Session } from '../../../platform/accounts/sessions.ts';
import { unauthenticated, visitorOf } from '../../authenticate.ts';
import { type Route, route } from '../../route.ts';
import { OPEN, SIGNS_IN, setCookies, signedIn } from './signed-in.ts';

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
    handle: async ({ platform, server, http, body }) =>
      signedIn(http, platform, await server.sessions.signIn(visitorOf(http, server), body)),
  }),
  route({
    method: 'POST',
    path: '/api/auth/sign-out',
    summary: 'Sign out',
    ...OPEN,
    responds: { status: 204, description: 'The session has ended, if there was one.' },
    handle: async ({ server, http }) =>
      setCookies(http, await server.sessions.signOut(visitorOf(http, server))),
  }),
  route({
    method: 'GET',
    path: '/api/auth/session',
    summary: 'See who is signed in, and their organisations',
    description: 'It takes the cookie alone, and renews the session.',
    ...OPEN,
    responds: { description: 'The person.' },
    async handle({ platform, server, http }) {
      const session = await server.sessions.find(visitorOf(http, server), { renew: true });
      return signedIn(http, platform, requireSession(session));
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
    async handle({ platform, server, http, body }) {
      const visitor = visitorOf(http, server);
      const { person } = requireSession(await server.sessions.find(visitor));
      return signedIn(http, platform, await server.sessions.changePassword(visitor, person, body));
    },
  }),
];
