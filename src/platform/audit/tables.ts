import { nullable, partOf, primary, text } from '../store/schema.ts';

export const audit = {
  id: primary,
  organisation_id: partOf('organisations'),
  at: text(),
  /** Null for the operator. The name is kept too, since a member may leave. */
  actor_id: nullable(text()),
  actor_name: text(),
  action: text(),
  subject: text(),
  /** JSON. */
  details: text(),
};
