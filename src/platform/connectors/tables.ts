import { integer, nullable, partOf, primary, primaryPartOf, text, unique } from '../store/schema.ts';

/** The versions that have been accepted. The entry itself holds the actions of the last. */
export const connectorVersions = {
  id: primary,
  entry_id: partOf('entries'),
  version: integer(),
  accepted_by: nullable(text()),
  accepted_at: text(),
  /** Sealed. */
  changes: text(),
};

/** The next version of a connector, as it was last shown. */
export const connectorOffers = {
  entry_id: primaryPartOf('entries'),
  /** A hash of its content. */
  id: text(),
  /** Sealed. */
  content: text(),
};

/** The catalogue. A withdrawn publication stays, so that its subscribers find it if it is published again. */
export const publications = {
  id: primary,
  organisation_id: partOf('organisations'),
  entry_id: unique(partOf('entries')),
  name: text(),
  /** JSON. */
  description: text(),
  version: integer(),
  action_count: integer(),
  /** Sealed. */
  content: text(),
  published_at: text(),
  withdrawn_at: nullable(text()),
};
