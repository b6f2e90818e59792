import { integer, nullable, partOf, primary, text } from '../store/schema.ts';
import type { Kind } from './kinds.ts';

export const entries = {
  id: primary,
  organisation_id: partOf('organisations'),
  kind: text<Kind>(),
  name: text(),
  revision: integer(),
  /** Sealed. */
  content: text(),
  /** JSON. */
  shares: text(),
  owner_id: nullable(text()),
  saved_by: nullable(text()),
  saved_at: text(),
};

export const deletedTools = {
  id: primary,
  organisation_id: partOf('organisations'),
  /** JSON. */
  facts: text(),
};
