/** The routes for service accounts, API keys and the audit log. */
import * as z from 'zod';
import { failsWith, settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { ROLES } from '../../../definitions/roles.ts';
import { label } from '../../../definitions/values.ts';
import { addServiceAccount, listKeys, makeKey, revokeKey } from '../../../platform/access/api-keys.ts';
import { auditQuery, readAudit } from '../../../platform/audit/read-audit.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';

/** Times are compared as text, which holds only for years of four digits. */
const LATEST = Date.UTC(9999, 11, 31);

const expiresAt = z.iso
  .datetime({ offset: true, abort: true, ...failsWith(reason('requests.timeWithZone')) })
  .refine((time) => Date.parse(time) > Date.now(), failsWith(reason('requests.timeHasPassed')))
  .transform((time) => new Date(Math.min(Date.parse(time), LATEST)).toISOString())
  .optional()
  .describe('Without it, the key lasts until it is revoked.');

const NEW_KEY = { status: 201, description: 'The key, which is shown only now.' } as const;

export const keyRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/v1/service-accounts',
    summary: 'Make a service account, with its first key',
    access: 'administer',
    body: settings({ name: label, role: z.enum(ROLES), expiresAt }),
    responds: NEW_KEY,
    handle: ({ platform, caller, body }) => addServiceAccount(platform, caller, body),
  }),
  route({
    method: 'POST',
    path: '/api/v1/service-accounts/{id}/keys',
    summary: 'Make a further key for a service account',
    access: 'administer',
    body: settings({ name: label, expiresAt }),
    responds: NEW_KEY,
    handle: ({ platform, caller, params, body }) =>
      makeKey(platform, caller, { ...body, memberId: params.id }, 'service'),
  }),
  route({
    method: 'POST',
    path: '/api/v1/me/keys',
    summary: 'Make a key that acts as you, in this organisation',
    access: 'belong',
    // Otherwise a key could outlast its expiry, or its revoking, by making another.
    needsSession: true,
    body: settings({ name: label, expiresAt }),
    responds: NEW_KEY,
    handle: ({ platform, caller, body }) =>
      makeKey(platform, caller, { ...body, memberId: caller.id }, 'own'),
  }),
  route({
    method: 'GET',
    path: '/api/v1/keys',
    summary: 'List keys',
    description: "An admin gets all of the organisation's, and anyone else their own.",
    access: 'belong',
    query: z.object(pageQuery),
    responds: { description: 'Oldest first.' },
    handle: ({ platform, caller, query }) => listKeys(platform, caller, query),
  }),
  route({
    method: 'DELETE',
    path: '/api/v1/keys/{id}',
    summary: 'Revoke a key',
    description:
      "An admin may revoke any of the organisation's, and anyone else their own. Its account stays.",
    access: 'belong',
    responds: { status: 204, description: 'Revoked.' },
    handle: ({ platform, caller, params }) => revokeKey(platform, caller, params.id),
  }),
  route({
    method: 'GET',
    path: '/api/v1/audit',
    summary: 'Read the audit log',
    access: 'administer',
    query: auditQuery,
    responds: { description: 'Newest first.' },
    handle: ({ platform, caller, query }) => readAudit(platform, caller, query),
  }),
];
