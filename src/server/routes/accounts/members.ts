import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { PERMISSIONS, type Permission, ROLES } from '../../../definitions/roles.ts';
import { changeRole, listMembers, removeMember, viewOf } from '../../../platform/access/members.ts';
import { may } from '../../../platform/access/roles.ts';
import { invite, listInvitations, revokeInvitation } from '../../../platform/accounts/invitations.ts';
import { email } from '../../../platform/accounts/people.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';

const permissions = Object.keys(PERMISSIONS) as Permission[];

export const memberRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/me',
    summary: 'See who you are in this organisation',
    access: 'belong',
    responds: { description: 'The caller.' },
    async handle({ platform, caller }) {
      const { id, name } = (await platform.workspaces.current(caller.organisationId)).organisation;
      const held = permissions.filter((permission) => may(caller, permission));
      return { ...viewOf(caller), organisation: { id, name }, permissions: held };
    },
  }),
  route({
    method: 'DELETE',
    path: '/api/v1/me',
    summary: 'Leave this organisation',
    access: 'belong',
    needsSession: true,
    responds: { status: 204, description: 'You have left.' },
    handle: ({ platform, caller }) => removeMember(platform, caller, caller.id),
  }),
  route({
    method: 'GET',
    path: '/api/v1/members',
    summary: 'List people and service accounts',
    description: 'A viewer is given no email addresses.',
    access: 'see',
    query: z.object(pageQuery),
    responds: { description: 'The members, oldest first.' },
    handle: ({ platform, caller, query }) => listMembers(platform, caller, query),
  }),
  route({
    method: 'PUT',
    path: '/api/v1/members/{id}',
    summary: "Change a member's role",
    access: 'administer',
    body: settings({ role: z.enum(ROLES) }),
    responds: { description: 'The member.' },
    handle: ({ platform, caller, params, body }) => changeRole(platform, caller, params.id, body.role),
  }),
  route({
    method: 'DELETE',
    path: '/api/v1/members/{id}',
    summary: 'Remove a member',
    description:
      'Their keys end, and agents that they saved last can use no tool until someone saves them again.',
    access: 'administer',
    responds: { status: 204, description: 'Removed.' },
    handle: ({ platform, caller, params }) => removeMember(platform, caller, params.id),
  }),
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
