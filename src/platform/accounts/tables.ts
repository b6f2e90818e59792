import type { Role } from '../../definitions/roles.ts';
import { integer, nullable, partOf, primary, text, unique } from '../store/schema.ts';

/** The tables that have these columns are better-auth's, and use its names. */
const stamped = { id: primary, createdAt: text(), updatedAt: text() };

export const people = {
  ...stamped,
  name: text(),
  email: unique(text()),
  emailVerified: integer<0 | 1>(),
  image: nullable(text()),
};

export const credentials = {
  ...stamped,
  userId: partOf('people'),
  accountId: text(),
  providerId: text<'credential'>(),
  /** Hashed. */
  password: text(),
};

/** A `token` is of no use without its signature, which takes the store's key. */
export const sessions = {
  ...stamped,
  userId: partOf('people'),
  token: unique(text()),
  expiresAt: text(),
  ipAddress: nullable(text()),
  userAgent: nullable(text()),
};

export const links = {
  id: primary,
  kind: text<'setup' | 'invitation' | 'reset-password'>(),
  /** The hash of its token. */
  hash: unique(text()),
  email: nullable(text()),
  organisation_id: nullable(partOf('organisations')),
  role: nullable(text<Role>()),
  /** The member who made it. Null for the operator. */
  made_by: nullable(text()),
  created_at: text(),
  expires_at: text(),
};

/** How often a password or a link has been tried lately. */
export const guesses = { key: primary, count: integer(), expires_at: text() };
