import pg from 'pg';
import { exactNumber } from './rows.ts';

type Parser = (text: string) => unknown;

const { INT8, NUMERIC, DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL } = pg.types.builtins;
const TEXT_LIST = 1009;
const NUMBER_LISTS = [1016, 1231];
const TIME_LISTS = [1115, 1182, 1185, 1187];

const usualParser = (type: number): Parser => pg.types.getTypeParser(type, 'text');

function exactNumbers(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(exactNumbers);
  return typeof value === 'string' ? exactNumber(value) : value;
}

/** The driver would give counts and sums as text, and would move dates into this machine's time zone. */
function getTypeParser(type: number): Parser {
  if (type === INT8 || type === NUMERIC) return exactNumber;
  if ([DATE, TIMESTAMP, TIMESTAMPTZ, INTERVAL].includes(type)) return String;
  if (NUMBER_LISTS.includes(type)) return (text) => exactNumbers(usualParser(TEXT_LIST)(text));
  return usualParser(TIME_LISTS.includes(type) ? TEXT_LIST : type);
}

export const types: pg.CustomTypesConfig = { getTypeParser };
