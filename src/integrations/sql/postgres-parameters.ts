/** Arguments as PostgreSQL takes them. A list is an array or JSON, whichever the statement wants in its place. */
import type pg from 'pg';
import { asText, type Json } from '../../definitions/json.ts';
import type { Query } from './engine.ts';

export async function parametersFor(client: pg.Client, { sql, values }: Query): Promise<unknown[]> {
  const wantsArray = values.some(Array.isArray) ? await arrayPlaces(client, sql) : [];
  return values.map((value, index) => (wantsArray[index] ? asArray(value) : asParameter(value)));
}

const asParameter = (value: Json): string | null => (value === null ? null : asText(value));
const asArray = (value: Json): unknown => (Array.isArray(value) ? value.map(asArray) : asParameter(value));

async function arrayPlaces(client: pg.Client, sql: string): Promise<boolean[]> {
  const types = await parameterTypes(client, sql);
  const { rows } = await client.query<{ oid: number }>(
    "select oid from pg_catalog.pg_type where oid = any($1) and typcategory = 'A'",
    [types],
  );
  return types.map((type) => rows.some(({ oid }) => oid === type));
}

/** The server reads the statement, and does not run it. The driver has no call for that. */
function parameterTypes(client: pg.Client, text: string): Promise<number[]> {
  return new Promise((resolve, reject) => {
    let types: number[] = [];
    const description = {
      submit(connection: pg.Connection): void {
        connection.once('parameterDescription', ({ dataTypeIDs }) => {
          types = dataTypeIDs;
        });
        connection.parse({ name: '', text, types: [] }, true);
        connection.describe({ type: 'S' }, true);
        connection.sync();
      },
      handleRowDescription(): void {},
      handleError: reject,
      handleReadyForQuery: () => resolve(types),
    };
    client.query(description);
  });
}
