import type { Role } from '../../definitions/roles.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export interface AccessTables {
  organisations: {
    id: string;
    name: string;
    /** Rises with every change to its entries, shares or members. */
    revision: number;
    /** JSON: what the operator has granted to this organisation alone. */
    grants: string;
    created_at: string;
  };
  /** A person in one organisation, or a service account, which has no `user_id`. */
  members: {
    id: string;
    organisation_id: string;
    user_id: string | null;
    name: string;
    email: string | null;
    role: Role;
    created_at: string;
  };
  api_keys: {
    id: string;
    member_id: string;
    name: string;
    hash: string;
    /** Its first characters, by which a person can tell it from others. */
    start: string;
    created_at: string;
    expires_at: string | null;
  };
}

export async function createAccessTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('organisations')
    .addColumn('id', 'text', primary)
    .addColumn('name', 'text', (column) => column.notNull().unique())
    .addColumn('revision', 'integer', required)
    .addColumn('grants', 'text', required)
    .addColumn('created_at', 'text', required)
    .execute();
  await schema
    .createTable('members')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('user_id', 'text')
    .addColumn('name', 'text', required)
    .addColumn('email', 'text')
    .addColumn('role', 'text', required)
    .addColumn('created_at', 'text', required)
    .addUniqueConstraint('members_once', ['organisation_id', 'user_id'])
    .execute();
  await schema
    .createTable('api_keys')
    .addColumn('id', 'text', primary)
    .addColumn('member_id', 'text', partOf('members'))
    .addColumn('name', 'text', required)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('start', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('expires_at', 'text')
    .execute();
  await schema.createIndex('members_of_person').on('members').column('user_id').execute();
  await schema.createIndex('keys_of_member').on('api_keys').column('member_id').execute();
}
