/** Reads just enough of SQL to tell its code from its strings, quoted names and comments. */
import type { Dialect } from '../../definitions/sql.ts';

const SINGLE_QUOTED = /'[^']*'?/;
const DOUBLE_QUOTED = /"[^"]*"?/;
const BACKTICKED = /`[^`]*`?/;

/** Strings, quoted names and comments. Only the opening of a block comment is matched here. */
const NOT_CODE: Record<Dialect, RegExp[]> = {
  sqlite: [SINGLE_QUOTED, DOUBLE_QUOTED, BACKTICKED, /\[[^\]]*\]?/, /--[^\n]*/, /\/\*/],
  postgres: [
    /[eE]'(?:[^'\\]+|\\.|'')*'?/,
    SINGLE_QUOTED,
    DOUBLE_QUOTED,
    /\$(?<tag>[\p{L}_][\p{L}\w]*|)\$.*?(?:\$\k<tag>\$|$)/u,
    /--[^\n\r]*/,
    /\/\*/,
  ],
  mysql: [/'(?:[^'\\]+|\\.)*'?/, /"(?:[^"\\]+|\\.)*"?/, BACKTICKED, /(?:#|--(?=\s))[^\n]*/, /\/\*(?!M?!)/],
};

/** MySQL runs what stands in a comment that opens with "/*!", so that opening counts as a word. */
const CODE = String.raw`(?<parameter>(?<![\w:\]]):[\p{L}_][\p{L}\w]*)|(?<word>[\p{L}_][\p{L}\w$]*|/\*M?!)|;`;

interface Token {
  kind: 'parameter' | 'word' | 'end' | 'string';
  text: string;
  start: number;
}

function* tokensOf(sql: string, dialect: Dialect): Generator<Token> {
  const inert = NOT_CODE[dialect].map(({ source }) => source).join('|');
  const pattern = new RegExp(`${inert}|${CODE}`, 'gsu');
  for (let match = pattern.exec(sql); match; match = pattern.exec(sql)) {
    const { 0: text, index: start, groups } = match;
    if (text === '/*') pattern.lastIndex = commentEnd(sql, pattern.lastIndex, dialect === 'postgres');
    else if (text === ';') yield { kind: 'end', text, start };
    else if (text.startsWith("'")) yield { kind: 'string', text, start };
    else if (groups?.word) yield { kind: 'word', text, start };
    else if (groups?.parameter) yield { kind: 'parameter', text, start };
  }
}

function commentEnd(sql: string, from: number, nests: boolean): number {
  const marks = nests ? /\*\/|\/\*/g : /\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(sql);
    if (!mark) return sql.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

/** The keywords and bare names of each statement, in lower case. */
export function statementsIn(sql: string, dialect: Dialect): string[][] {
  const statements: string[][] = [[]];
  for (const { kind, text } of tokensOf(sql, dialect)) {
    if (kind === 'end') statements.push([]);
    if (kind === 'word') statements.at(-1)?.push(text.toLowerCase());
  }
  return statements.filter((words) => words.length > 0);
}

function replaceTokens(
  sql: string,
  dialect: Dialect,
  kind: Token['kind'],
  change: (text: string) => string,
): string {
  let changed = '';
  let copied = 0;
  for (const token of tokensOf(sql, dialect)) {
    if (token.kind !== kind) continue;
    changed += sql.slice(copied, token.start) + change(token.text);
    copied = token.start + token.text.length;
  }
  return changed + sql.slice(copied);
}

/** `sql` with each of its plain strings emptied. */
export const withoutStrings = (sql: string, dialect: Dialect): string =>
  replaceTokens(sql, dialect, 'string', () => "''");

/** `query` with the database's own placeholder for each `:name`, and the names in the order of binding. */
export function withPlaceholders(query: string, dialect: Dialect): { sql: string; names: string[] } {
  const names: string[] = [];
  const sql = replaceTokens(query, dialect, 'parameter', (text) => {
    const name = text.slice(1);
    if (dialect !== 'postgres' || !names.includes(name)) names.push(name);
    return dialect === 'postgres' ? `$${names.indexOf(name) + 1}` : '?';
  });
  return { sql, names };
}

/** Models put SQL in a code fence, or between backticks. Only a known language is taken for the fence's label. */
export function unfencedSql(text: string): string {
  const fenced = /^(`+)(?!`)(?:(?:\w*sql\w*|postgres|mariadb|text)\s)?(.*)\1$/is.exec(text.trim());
  return (fenced?.[2] ?? text).trim();
}
