import type { Role } from '../../definitions/roles.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

type Stamps = { createdAt: string; updatedAt: string };

/** The first three are better-auth's, and have its names for their columns. */
export interface AccountTables {
  people: Stamps & { id: string; name: string; email: string; emailVerified: 0 | 1 };
  credentials: Stamps & {
    id: string;
    userId: string;
    accountId: string;
    providerId: 'credential';
    /** Hashed. */
    password: string;
  };
  /** A `token` is of no use without its signature, which takes the store's key. */
  sessions: Stamps & { id: string; userId: string; token: string; expiresAt: string };
  links: {
    id: string;
    kind: 'setup' | 'invitation' | 'reset-password';
    /** Of its token. */
    hash: string;
    email: string | null;
    organisation_id: string | null;
    role: Role | null;
    /** The member who made it. Null for the operator. */
    made_by: string | null;
    created_at: string;
    expires_at: string;
  };
  /** How often a password or a link has been tried lately. */
  guesses: { key: string; count: number; expires_at: string };
}

export async function createAccountTables({ schema }: Trx): Promise<void> {
  const stamped = (table: string) =>
    schema
      .createTable(table)
      .addColumn('id', 'text', primary)
      .addColumn('createdAt', 'text', required)
      .addColumn('updatedAt', 'text', required);

  await stamped('people')
    .addColumn('name', 'text', required)
    .addColumn('email', 'text', (column) => column.notNull().unique())
    .addColumn('emailVerified', 'integer', required)
    .addColumn('image', 'text')
    .execute();
  await stamped('credentials')
    .addColumn('userId', 'text', partOf('people'))
    .addColumn('accountId', 'text', required)
    .addColumn('providerId', 'text', required)
    .addColumn('password', 'text', required)
    .addUniqueConstraint('credentials_once', ['userId', 'providerId'])
    .execute();
  await stamped('sessions')
    .addColumn('userId', 'text', partOf('people'))
    .addColumn('token', 'text', (column) => column.notNull().unique())
    .addColumn('expiresAt', 'text', required)
    .addColumn('ipAddress', 'text')
    .addColumn('userAgent', 'text')
    .execute();
  await schema.createIndex('sessions_of_person').on('sessions').column('userId').execute();
  await schema
    .createTable('links')
    .addColumn('id', 'text', primary)
    .addColumn('kind', 'text', required)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('email', 'text')
    .addColumn('organisation_id', 'text', (column) =>
      column.references('organisations.id').onDelete('cascade'),
    )
    .addColumn('role', 'text')
    .addColumn('made_by', 'text')
    .addColumn('created_at', 'text', required)
    .addColumn('expires_at', 'text', required)
    .execute();
  await schema
    .createTable('guesses')
    .addColumn('key', 'text', primary)
    .addColumn('count', 'integer', required)
    .addColumn('expires_at', 'text', required)
    .execute();
}
