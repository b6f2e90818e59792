import type { Role } from '../../definitions/roles.ts';
import { integer, nullable, partOf, primary, text, unique } from '../store/schema.ts';

export const organisations = {
  id: primary,
  name: unique(text()),
  /** Rises with every change to its entries, shares or members. */
  revision: integer(),
  /** JSON: what the operator has granted to this organisation alone. */
  grants: text(),
  created_at: text(),
};

/** A person in one organisation, or a service account, which has no `user_id`. */
export const members = {
  id: primary,
  organisation_id: partOf('organisations'),
  user_id: nullable(text()),
  name: text(),
  email: nullable(text()),
  role: text<Role>(),
  created_at: text(),
};

export const apiKeys = {
  id: primary,
  member_id: partOf('members'),
  name: text(),
  hash: unique(text()),
  /** Its first characters, by which a person can tell it from others. */
  start: text(),
  created_at: text(),
  expires_at: nullable(text()),
};
