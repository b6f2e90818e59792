/** The one way in which SQL is run: for a real tool, a sandbox and a check alike. */

import type { ToolFace } from '../../agent/tool.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { CallFailure, causeOf, failure } from '../../definitions/failures.ts';
import { asText, isObject, type Json, own, toJson } from '../../definitions/json.ts';
import {
  type DatabaseAddress,
  DIALECT_NAMES,
  type Dialect,
  type SqlStatement,
  sqlLimits,
} from '../../definitions/sql.ts';
import { count } from '../../definitions/text.ts';
import { serverOf } from './address.ts';
import { queued } from './concurrency.ts';
import { destinationOf } from './destination.ts';
import type { Engine, Query } from './engine.ts';
import { refusalOf } from './refusals.ts';
import type { Rows } from './rows.ts';
import { unfencedSql, withPlaceholders } from './sql-text.ts';

const engines: Record<Dialect, () => Promise<Engine>> = {
  sqlite: async () => (await import('./sqlite.ts')).runOnSqlite,
  postgres: async () => (await import('./postgres.ts')).runOnPostgres,
  mysql: async () => (await import('./mysql.ts')).runOnMysql,
};

export async function runQuery(address: DatabaseAddress, query: Query, signal: AbortSignal): Promise<Rows> {
  const { dialect, location } = address;
  const refusal = refusalOf(query.sql, dialect, query.readOnly);
  if (refusal) throw new CallFailure(refusal);
  // A driver would put another character in its place.
  if (![query.sql, ...query.values].every((value) => typeof value !== 'string' || value.isWellFormed()))
    throw failure('database.loneSurrogate');
  const run = await engines[dialect]();
  try {
    return await queued(dialect === 'sqlite' ? dialect : serverOf(location), async () =>
      run(await destinationOf(address), query, signal),
    );
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof EnsayoError && !(error instanceof CallFailure)) throw error;
    // Naming the database tells a model which dialect to correct its SQL to.
    const parts = [DIALECT_NAMES[dialect], causeOf(error)];
    throw Object.assign(failure('text.labelled', { parts }), { cause: error });
  }
}

export type DatabaseTool = Pick<ToolFace, 'input' | 'timeoutMs'> & { statement: SqlStatement };

/** A database tool's output for `input`. When rows were left out, one last item says so. */
export async function askDatabase(
  address: DatabaseAddress,
  tool: DatabaseTool,
  input: Json,
  signal: AbortSignal,
): Promise<Json> {
  const { statement, timeoutMs = sqlLimits.timeoutMs } = tool;
  const { readOnly, maxRows } = statement;
  const written = await sqlFor(tool, input, address.dialect);
  const { rows, cutAt } = await runQuery(address, { ...written, readOnly, maxRows, timeoutMs }, signal);
  if (!cutAt) return rows;
  const truncated = `Cut at the limit of ${cutAt}: there is more than the ${count(rows.length, 'row')} above.`;
  return [...rows, { truncated }];
}

async function sqlFor(
  { statement: { query }, input: schema }: DatabaseTool,
  input: Json,
  dialect: Dialect,
): Promise<Pick<Query, 'sql' | 'values'>> {
  if (query === undefined) return { sql: unfencedSql(asText(input)), values: [] };
  const checked = await schema?.check(input);
  const given = checked && checked.fault === undefined ? toJson(checked.value) : input;
  const args = isObject(given) ? given : { input: given };
  const { sql, names } = withPlaceholders(query, dialect);
  return { sql, values: names.map((name) => own(args, name) ?? null) };
}
