/** Who acts in an organisation, and whether they may. */
import type { MemberView } from '../../definitions/api/accounts.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { PERMISSIONS, type Permission, type Role } from '../../definitions/roles.ts';
import { forbidden } from '../refusal.ts';

export type Member = Omit<MemberView, 'kind'>;

/** A member who has signed in, or shown a key. */
export interface Caller extends Member {
  organisationId: string;
}

/** Whoever runs Ensayo's commands on the host, acting in one organisation. */
export interface Operator {
  id: null;
  name: string;
  role: 'admin';
  organisationId: string;
}

export type Actor = Caller | Operator;

export const operatorIn = (organisationId: string): Operator => ({
  id: null,
  name: 'The operator',
  role: 'admin',
  organisationId,
});

export const may = ({ role }: { role: Role }, permission: Permission): boolean =>
  (PERMISSIONS[permission] as readonly Role[]).includes(role);

const roleName = (role: Role): Reason => reason(`accounts.role.${role}`);

export function demand(actor: { role: Role }, permission: Permission): void {
  if (may(actor, permission)) return;
  const roles = PERMISSIONS[permission].map(roleName);
  throw forbidden(reason('accounts.needsRole', { roles, role: roleName(actor.role) }));
}
