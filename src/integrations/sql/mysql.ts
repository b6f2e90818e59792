/** MySQL and MariaDB. */

import mysql, { type Connection, type FieldPacket, type ResultSetHeader, type RowDataPacket } from 'mysql2';
import { failure } from '../../definitions/failures.ts';
import { type Json, parseJson, writeJson } from '../../definitions/json.ts';
import { type Engine, ignore, type Query, serverLimitMs, withStopOnAbort } from './engine.ts';
import { hangUp, openMysql } from './mysql-connection.ts';
import { QUERY_VERBS } from './refusals.ts';
import { changed, exactNumber, RowCollector, type Rows } from './rows.ts';
import { statementsIn } from './sql-text.ts';

const { DECIMAL, NEWDECIMAL, LONGLONG, FLOAT } = mysql.Types;
const FLOAT_DIGITS = 7;

async function closedAfter<Result>(connection: Connection, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } finally {
    // A server logs a connection that ends without a goodbye as aborted.
    await connection.promise().end().catch(ignore);
    hangUp(connection);
  }
}

export const runOnMysql: Engine = async (server, query, signal) => {
  signal.throwIfAborted();
  const connection = await openMysql(server, signal);
  let session: number | undefined;

  async function stop(): Promise<void> {
    hangUp(connection);
    if (session === undefined) return;
    const other = await openMysql(server);
    await closedAfter(other, () => other.promise().query('kill ?', [session]));
  }

  if (signal.aborted) hangUp(connection);
  return withStopOnAbort(signal, stop, () =>
    closedAfter(connection, async () => {
      session = await begin(connection, query);
      if (query.readOnly) await refuseInto(connection, query.sql);
      const result = await readRows(connection, query);
      if (!query.readOnly) await connection.promise().query('commit');
      else if (result.cutAt) await stop().catch(ignore);
      return result;
    }),
  );
};

/** Gives the id of the session. The whole session is made read-only, since DDL ends a transaction before it runs. */
async function begin(connection: Connection, query: Query): Promise<number> {
  const session = connection.promise();
  const [[about]] = await session.query<RowDataPacket[]>(
    'select connection_id() as id, version() as version',
  );
  const limitMs = serverLimitMs(query);
  const timeLimit = /mariadb/i.test(about?.version)
    ? `max_statement_time = ${limitMs / 1000}`
    : `max_execution_time = ${limitMs}`;
  await session.query(`set session ${timeLimit}, sql_select_limit = ${query.maxRows + 1}`);
  if (query.readOnly) await session.query('set session transaction read only');
  await session.query('start transaction');
  return Number(about?.id);
}

/** A read-only session may still SELECT INTO OUTFILE. Such a query is recognised by having no columns. */
async function refuseInto(connection: Connection, sql: string): Promise<void> {
  if (!QUERY_VERBS.includes(statementsIn(sql, 'mysql')[0]?.[0] ?? '')) return;
  const { columns } = await new Promise<{ columns?: unknown[] }>((resolve, reject) => {
    connection.prepare(sql, (error, statement) => (error ? reject(error) : resolve(statement as object)));
  });
  if (!columns?.length) throw failure('database.mustReturnRows');
}

const bindable = (value: Json): Exclude<Json, object> =>
  typeof value === 'object' && value !== null ? writeJson(value) : value;

function exactValue(value: unknown, { columnType = -1, extendedFormat }: Partial<FieldPacket> = {}): unknown {
  if (typeof value === 'string' && (columnType === mysql.Types.JSON || extendedFormat === 'json')) {
    const json = parseJson(value);
    return json === undefined ? value : json;
  }
  if (typeof value === 'string' && [DECIMAL, NEWDECIMAL, LONGLONG].includes(columnType))
    return exactNumber(value);
  return typeof value === 'number' && columnType === FLOAT ? Number(value.toPrecision(FLOAT_DIGITS)) : value;
}

/**
 * Prepares the SQL, so the server refuses a second statement. A read stops at the row limit. A possible write is
 * read to its end, so that it can be committed. Of a procedure's results, the first is kept.
 */
function readRows(connection: Connection, { sql, values, maxRows, readOnly }: Query): Promise<Rows> {
  return new Promise((resolve, reject) => {
    let columns: FieldPacket[] = [];
    let collector: RowCollector | undefined;
    let rowsChanged = 0;

    function takeColumns(fields: FieldPacket[] | undefined): void {
      if (!fields || collector) return;
      columns = fields;
      collector = new RowCollector(fields, maxRows);
    }

    function takeRow(row: unknown[] | ResultSetHeader, resultIndex: number): void {
      if (!Array.isArray(row)) rowsChanged = row.affectedRows;
      else if (collector && resultIndex === 0) {
        const fits = collector.add(row.map((value, index) => exactValue(value, columns[index])));
        if (!fits && readOnly) resolve(collector.result);
      }
    }

    connection.on('error', reject);
    const command: NodeJS.EventEmitter = connection.execute({ sql, rowsAsArray: true }, values.map(bindable));
    command.on('fields', takeColumns).on('result', takeRow).on('error', reject);
    command.on('end', () => resolve(collector?.result ?? changed(rowsChanged)));
  });
}
