import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { label } from '../../../definitions/values.ts';
import { makeFirstAdmin } from '../../../platform/accounts/first-admin.ts';
import { acceptInvitation } from '../../../platform/accounts/invitations.ts';
import { describeLink, findLink } from '../../../platform/accounts/links.ts';
import { resetPassword } from '../../../platform/accounts/password-reset.ts';
import { email, newPassword, password } from '../../../platform/accounts/people.ts';
import { visitorOf } from '../../authenticate.ts';
import { type Route, route } from '../../route.ts';
import { OPEN, SIGNS_IN, signedIn } from './signed-in.ts';

const token = z.string().describe('What follows "#" in the link.');

export const linkRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/auth/link',
    summary: 'See what a one-time link is for, without using it',
    ...OPEN,
    body: settings({ token }),
    responds: { description: 'Its "kind" is the route under /api/auth that uses it.' },
    handle: async ({ platform, server, http, body }) =>
      describeLink(platform.db, await findLink(platform, visitorOf(http, server), body.token)),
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
    async handle({ platform, server, http, body }) {
      await makeFirstAdmin(platform, visitorOf(http, server), body);
      return signedIn(http, platform, await server.sessions.start(body));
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
    handle: async ({ platform, server, http, body }) =>
      signedIn(
        http,
        platform,
        await acceptInvitation(platform, server.sessions, visitorOf(http, server), body),
      ),
  }),
  route({
    method: 'POST',
    path: '/api/auth/reset-password',
    summary: 'Set a new password, with a link from the operator',
    description: "It ends all of the person's sessions.",
    ...OPEN,
    body: settings({ token, password: newPassword }),
    responds: SIGNS_IN,
    async handle({ platform, server, http, body }) {
      const credentials = await resetPassword(platform, visitorOf(http, server), body);
      return signedIn(http, platform, await server.sessions.start(credentials));
    },
  }),
];
