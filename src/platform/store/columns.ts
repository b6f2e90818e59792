/** The kinds of column that many tables have. */
import type { ColumnDefinitionBuilder } from 'kysely';

type Column = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const required: Column = (column) => column.notNull();

export const primary: Column = (column) => column.primaryKey();

/** The id of a row of `table`, with which this row is deleted. */
export const partOf =
  (table: string): Column =>
  (column) =>
    column.notNull().references(`${table}.id`).onDelete('cascade');
