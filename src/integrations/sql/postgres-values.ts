import pg from 'pg';
import { readJson } from '../../definitions/json.ts';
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
