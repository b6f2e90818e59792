/** What the server says of a stored definition, beside its settings. */

export const LEVELS = ['none', 'use', 'read', 'edit'] as const;
export type Level = (typeof LEVELS)[number];

export interface Meta {
  /** What the caller may do with it. */
  access: Level;
  owner?: string;
  savedBy?: string;
  savedAt?: string;
  etag?: string;
  /** The settings that hold a secret, and so are left out. */
  secrets?: string[];
  warnings?: string[];
  /** For a connector: its accepted version, and the publication that it subscribes to. */
  version?: number;
  actionCount?: number;
  subscription?: string;
  /** For a file: the entries that name it, as far as the caller may read them. */
  usedBy?: string[];
}
