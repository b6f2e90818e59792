import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { ROLES } from '../../../definitions/roles.ts';
import { invite, listInvitations, revokeInvitation } from '../../../platform/accounts/invitations.ts';
import { email } from '../../../platform/accounts/people.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';

export const invitationRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/v1/invitations',
    summary: 'Invite a person',
    description:
      'It replaces an earlier invitation to that address. No mail is sent: pass the link on yourself.',
    access: 'administer',
    body: settings({ email, role: z.enum(ROLES) }),
    responds: { status: 201, description: 'The invitation. Its link is shown only now.' },
    handle: ({ platform, server, caller, body }) => invite(platform, caller, server.url, body),
  }),
  route({
    method: 'GET',
    path: '/api/v1/invitations',
    summary: 'List the invitations that are open',
    access: 'administer',
    query: z.object(pageQuery),
    responds: { description: 'Oldest first.' },
    handle: ({ platform, caller, query }) => listInvitations(platform, caller, query),
  }),
  route({
    method: 'DELETE',
    path: '/api/v1/invitations/{id}',
    summary: 'Revoke an invitation',
    access: 'administer',
    responds: { status: 204, description: 'Revoked.' },
    handle: ({ platform, caller, params }) => revokeInvitation(platform, caller, params.id),
  }),
];
