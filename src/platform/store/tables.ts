/**
 * Every table. Both stores hold only text, integers and bytes. JSON is kept as text, in which NUL and half a
 * surrogate pair are escaped; a column of plain text takes only what `label` has checked.
 */
import type { Kysely, Transaction } from 'kysely';
import type { AccessTables } from '../access/tables.ts';
import type { AuditTables } from '../audit/tables.ts';
import type { EntryTables } from '../entries/tables.ts';

interface MetaTables {
  /** Single values about the whole store. */
  meta: { key: string; value: string };
}

export type Tables = MetaTables & AccessTables & AuditTables & EntryTables;

/** Inside a transaction, use only its own `Trx`: SQLite has one connection, and `Db` would wait for it for ever. */
export type Db = Kysely<Tables>;
export type Trx = Transaction<Tables>;
