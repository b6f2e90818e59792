/** Values on their way from PostgreSQL, and to it. */
import pg from 'pg';
import { asText, type Json, readJson } from '../../definitions/json.ts';
import type { Query } from './engine.ts';
import { exactNumber } from './rows.ts';

type Parser = (text: string) => unknown;

const { INT8, NUMERIC, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL, JSONB } = pg.types.builtins;
const JSON_TYPES = [pg.types.builtins.JSON, JSONB];
const JSON_LISTS = [199, 3807];
const TEXT_LIST = 1009;
const NUMBER_LISTS = [1016, 1231];
const TIME_LISTS = [1115, 1182, 1185, 1187];

const usualParser = (type: number): Parser => pg.types.getTypeParser(type, 'text');

const listOf =
  (parse: Parser): Parser =>
  (text) => {
    const parseItem = (item: unknown): unknown =>
      Array.isArray(item) ? item.map(parseItem) : typeof item === 'string' ? parse(item) : item;
    return parseItem(usualParser(TEXT_LIST)(text));
  };

/** The driver would give counts as text, round the numbers in JSON, and move dates into this machine's time zone. */
function getTypeParser(type: number): Parser {
  if (type === INT8 || type === NUMERIC) return exactNumber;
  if ([DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL].includes(type)) return String;
  if (NUMBER_LISTS.includes(type)) return listOf(exactNumber);
  if (JSON_TYPES.includes(type)) return readJson;
  if (JSON_LISTS.includes(type)) return listOf(readJson);
  return usualParser(TIME_LISTS.includes(type) ? TEXT_LIST : type);
}

export const types: pg.CustomTypesConfig = { getTypeParser };

/** A list is sent as an array or as JSON, whichever the statement wants in its place. */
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
