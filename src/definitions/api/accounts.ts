/** What the API answers about people, their keys, and the audit log. */
import * as z from 'zod';
import { anyJsonObject } from '../records/values.ts';
import { PERMISSIONS, type Permission, ROLES } from '../roles.ts';

const role = z.enum(ROLES);

export const sessionSchema = z
  .object({
    person: z.object({ id: z.string(), name: z.string(), email: z.string() }),
    organisations: z.array(z.object({ id: z.string(), name: z.string(), role, memberId: z.string() })),
  })
  .meta({ id: 'session' });

export const linkSchema = z.object({
  kind: z.enum(['setup', 'invitation', 'reset-password']),
  email: z.string().nullable(),
  organisation: z.string().nullable(),
  role: role.nullable(),
  hasAccount: z.boolean(),
});

export const memberSchema = z.object({
  id: z.string(),
  kind: z.enum(['person', 'service']),
  name: z.string(),
  email: z.string().nullable(),
  role,
});

export const meSchema = memberSchema.extend({
  organisation: z.object({ id: z.string(), name: z.string() }),
  permissions: z.array(z.enum(Object.keys(PERMISSIONS) as Permission[])),
});

const invitation = z.object({ id: z.string(), email: z.string(), role, expiresAt: z.string() });

export const newInvitationSchema = invitation.extend({ link: z.string() });
export const invitationSchema = invitation.extend({ invitedBy: z.string(), createdAt: z.string() });

export const newKeySchema = z.object({ id: z.string(), key: z.string(), memberId: z.string() });

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  start: z.string().describe('Its first characters.'),
  memberId: z.string(),
  memberName: z.string(),
  role,
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
});

export const auditItemSchema = z.object({
  id: z.string(),
  at: z.string(),
  actor: z.object({ id: z.string().nullable().describe('Null for the operator.'), name: z.string() }),
  action: z.string(),
  subject: z.string(),
  details: anyJsonObject,
  people: z.record(z.string(), z.string()).describe('The names of the members whose ids it has.'),
});

export type SessionView = z.output<typeof sessionSchema>;
export type LinkView = z.output<typeof linkSchema>;
export type MemberView = z.output<typeof memberSchema>;
export type Me = z.output<typeof meSchema>;
export type InvitationView = z.output<typeof invitationSchema>;
export type NewKey = z.output<typeof newKeySchema>;
export type KeyView = z.output<typeof keySchema>;
export type AuditItem = z.output<typeof auditItemSchema>;
