/**
 * Every table. Both stores hold only text, integers and bytes. JSON is kept as text, in which NUL and half a
 * surrogate pair are escaped; a column of plain text takes only what `label` has checked.
 */

import type { Kysely, Transaction } from 'kysely';
import type { AccessTables } from '../access/tables.ts';
import type { AccountTables } from '../accounts/tables.ts';
import type { AuditTables } from '../audit/tables.ts';
import type { ConnectorTables } from '../connectors/tables.ts';
import type { EntryTables } from '../entries/tables.ts';
import type { UploadTables } from '../files/tables.ts';
import type { LiveTables } from '../live/tables.ts';
import type { NoticeTables } from '../notices/tables.ts';
import type { RunTables } from '../runs/tables.ts';
import type { ScheduleTables } from '../schedules/tables.ts';
import type { TaskTables } from '../tasks/tables.ts';

interface MetaTables {
  /** Single values about the whole store. */
  meta: { key: string; value: string };
}

export type Tables = MetaTables &
  AccessTables &
  AuditTables &
  EntryTables &
  AccountTables &
  RunTables &
  NoticeTables &
  LiveTables &
  ConnectorTables &
  UploadTables &
  ScheduleTables &
  TaskTables;

/** Inside a transaction, use only its own `Trx`: SQLite has one connection, and `Db` would wait for it for ever. */
export type Db = Kysely<Tables>;
export type Trx = Transaction<Tables>;
