import type { Role } from '../../definitions/roles.ts';
import { integer, nullable, partOf, primary, text, unique } from '../store/columns.ts';
import { createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

const organisations = {
  id: primary,
  name: unique(text()),
  /** Rises with every change to its entries, shares or members. */
  revision: integer(),
  /** JSON: what the operator has granted to this organisation alone. */
  grants: text(),
  created_at: text(),
};

/** A person in one organisation, or a service account, which has no `user_id`. */
const members = {
  id: primary,
  organisation_id: partOf('organisations'),
  user_id: nullable(text()),
  name: text(),
  email: nullable(text()),
  role: text<Role>(),
  created_at: text(),
};

const apiKeys = {
  id: primary,
  member_id: partOf('members'),
  name: text(),
  hash: unique(text()),
  /** Its first characters, by which a person can tell it from others. */
  start: text(),
  created_at: text(),
  expires_at: nullable(text()),
};

export interface AccessTables {
  organisations: RowOf<typeof organisations>;
  members: RowOf<typeof members>;
  api_keys: RowOf<typeof apiKeys>;
}

export async function createAccessTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'organisations', organisations).execute();
  await tableOf(trx, 'members', members)
    .addUniqueConstraint('members_once', ['organisation_id', 'user_id'])
    .execute();
  await tableOf(trx, 'api_keys', apiKeys).execute();
  await createIndex(trx, 'members_of_person', 'members', ['user_id']);
  await createIndex(trx, 'keys_of_member', 'api_keys', ['member_id']);
}
