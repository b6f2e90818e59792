/**
 * A table's columns are described once, for its migration and for the type of its rows. Once a description has been
 * released it never changes: further columns get one of their own, and a later migration adds them.
 */
import type { ColumnDefinitionBuilder, CreateTableBuilder } from 'kysely';
import type { StoreKind } from './store.ts';
import type { Trx } from './tables.ts';

/** A column is required, unless it is made `nullable`. */
interface Column<Value> {
  type: 'text' | 'integer' | 'bigint' | 'blob' | 'bytea';
  isRequired: boolean;
  constrain?(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder;
  /** Never set. It tells the compiler what the column holds. */
  value?: Value;
}

export const text = <Value extends string = string>(): Column<Value> => ({ type: 'text', isRequired: true });

export const integer = <Value extends number = number>(): Column<Value> => ({
  type: 'integer',
  isRequired: true,
});

export const bigint = (): Column<number> => ({ type: 'bigint', isRequired: true });

export const bytes = (kind: StoreKind): Column<Buffer> => ({
  type: kind === 'sqlite' ? 'blob' : 'bytea',
  isRequired: true,
});

export const primary: Column<string> = {
  type: 'text',
  isRequired: false,
  constrain: (column) => column.primaryKey(),
};

/** The id of a row of `table`, with which this row is deleted. */
export const partOf = (table: string): Column<string> => ({
  ...text(),
  constrain: (column) => column.references(`${table}.id`).onDelete('cascade'),
});

export const nullable = <Value>(column: Column<Value>): Column<Value | null> => ({
  ...column,
  isRequired: false,
});

/** The column with one more constraint. */
export const constrained = <Value>(
  column: Column<Value>,
  further: (builder: ColumnDefinitionBuilder) => ColumnDefinitionBuilder,
): Column<Value> => ({ ...column, constrain: (builder) => further(column.constrain?.(builder) ?? builder) });

export const unique = <Value>(column: Column<Value>): Column<Value> =>
  constrained(column, (builder) => builder.unique());

/** For a table that has at most one row for each row of `table`. */
export const primaryPartOf = (table: string): Column<string> =>
  constrained(partOf(table), (builder) => builder.primaryKey());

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
