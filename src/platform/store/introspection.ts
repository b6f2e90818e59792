/** What a store says of its own tables, so that no list of them has to be kept. */
import { type Kysely, sql } from 'kysely';
import type { StoreKind } from './store.ts';

export type Cell = string | number | Buffer | null;

/** A store whose tables are known only at run time. */
export type AnyDb = Kysely<Record<string, Record<string, Cell>>>;

export interface TableShape {
  name: string;
  columns: string[];
  byteColumns: string[];
}

const COLUMNS = {
  sqlite: sql`
    select tables.name as "table", columns.name as "column", columns.type as "type"
    from sqlite_schema as tables, pragma_table_info(tables.name) as columns
    where tables.type = 'table' and tables.name not glob 'sqlite_*'
    order by tables.name, columns.cid`,
  postgres: sql`
    select table_name as "table", column_name as "column", data_type as "type"
    from information_schema.columns where table_schema = 'ensayo'
    order by table_name, ordinal_position`,
};

export async function tablesIn(db: AnyDb, kind: StoreKind): Promise<TableShape[]> {
  const { rows } = await COLUMNS[kind].$castTo<{ table: string; column: string; type: string }>().execute(db);
  const tables = new Map<string, TableShape>();
  for (const { table: name, column, type } of rows) {
    const table = tables.get(name) ?? { name, columns: [], byteColumns: [] };
    table.columns.push(column);
    if (/blob|bytea/i.test(type)) table.byteColumns.push(column);
    tables.set(name, table);
  }
  return [...tables.values()];
}

/**
 * Lets `fill` add rows in any order, and checks every foreign key afterwards. SQLite has to have been told
 * "pragma foreign_keys = off" before the transaction began.
 */
export async function withKeysCheckedLast(
  trx: AnyDb,
  kind: StoreKind,
  fill: () => Promise<void>,
): Promise<void> {
  if (kind === 'sqlite') {
    await fill();
    const { rows } = await sql<{ table: string }>`select * from pragma_foreign_key_check limit 1`.execute(
      trx,
    );
    if (rows[0]) throw new Error(`a row of "${rows[0].table}" belongs to a row that is missing`);
    return;
  }
  const { rows: keys } = await sql<{ table: string; name: string; definition: string }>`
    select conrelid::regclass::text as "table", conname as name, pg_get_constraintdef(oid) as definition
    from pg_constraint where contype = 'f' and connamespace = 'ensayo'::regnamespace`.execute(trx);
  for (const { table, name } of keys)
    await sql`alter table ${sql.raw(table)} drop constraint ${sql.id(name)}`.execute(trx);
  await fill();
  for (const { table, name, definition } of keys)
    await sql`alter table ${sql.raw(table)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(
      trx,
    );
}
