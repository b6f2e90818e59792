/**
 * A table's columns are described once, for its migration and for the type of its rows. Once a description has been
 * released it never changes: further columns get one of their own, and a later migration adds them.
 */
import type { ColumnDefinitionBuilder, CreateTableBuilder } from 'kysely';
import type { Column } from './columns.ts';
import type { Trx } from './tables.ts';

type Columns = Record<string, Column<unknown>>;

export type RowOf<Table> = { [Name in keyof Table]: Table[Name] extends Column<infer Value> ? Value : never };

function define(
  builder: ColumnDefinitionBuilder,
  { isRequired, constrain }: Column<unknown>,
): ColumnDefinitionBuilder {
  const defined = isRequired ? builder.notNull() : builder;
  return constrain?.(defined) ?? defined;
}

/** The statement that creates a table. Constraints over several columns can be added before it is executed. */
export function tableOf(
  { schema }: Trx,
  table: string,
  columns: Columns,
): CreateTableBuilder<string, string> {
  let statement: CreateTableBuilder<string, string> = schema.createTable(table);
  for (const [name, column] of Object.entries(columns))
    statement = statement.addColumn(name, column.type, (builder) => define(builder, column));
  return statement;
}

export async function addColumns({ schema }: Trx, table: string, columns: Columns): Promise<void> {
  for (const [name, column] of Object.entries(columns))
    await schema
      .alterTable(table)
      .addColumn(name, column.type, (builder) => define(builder, column))
      .execute();
}

export const createIndex = ({ schema }: Trx, name: string, table: string, columns: string[]): Promise<void> =>
  schema.createIndex(name).on(table).columns(columns).execute();
