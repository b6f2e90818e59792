/** The kinds of column that tables have. Each is required, unless it is made `nullable`. */
import type { ColumnDefinitionBuilder } from 'kysely';
import type { StoreKind } from './store.ts';

export interface Column<Value> {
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
