/**
 * Statements that are never sent. The database keeps a read-only tool from changing data, but its read-only
 * mode still lets a statement write a file, change the server, or (in MariaDB) switch that very mode off.
 */
import { type Reason, reason } from '../../definitions/reason.ts';
import type { Dialect } from '../../definitions/sql.ts';
import { statementsIn, withoutStrings } from './sql-text.ts';

export const QUERY_VERBS = ['select', 'with', 'values', 'table'];
const READING_VERBS = [...QUERY_VERBS, 'explain', 'show', 'describe', 'desc', 'pragma'];
const TRANSACTION_VERBS = ['begin', 'start', 'commit', 'end', 'rollback', 'abort', 'savepoint', 'release'];

/** These hold for the whole process, which goes on to serve other databases. */
const PROCESS_PRAGMAS = /(?:temp|data)_store_directory|(?:hard|soft)_heap_limit/i;

/**
 * PostgreSQL 15 lets a query reset its transaction to read-write. The rollback undoes what it then writes,
 * except a sequence's value. An application's own settings, whose names have a dot, are harmless.
 */
const SETS_SERVER_SETTING = /\bset_config\b(?!\('\w+\.\w+',)/i;

/** PostgreSQL's own functions that act at once, and which no rollback undoes. */
const ACTING_FUNCTIONS = [
  /nextval|setval|dblink(?:_exec|_open|_send_query)?|lo_export|pg_file_(?:write|rename|unlink)/,
  /pg_(?:terminate|cancel)_backend|pg_reload_conf|pg_rotate_logfile|pg_promote|pg_stat_\w*reset\w*/,
  /pg_switch_wal|pg_create_restore_point|pg_wal_replay_(?:pause|resume)|pg_backup_start|pg_start_backup/,
  /pg_(?:create|copy|drop)_\w*replication_slot|pg_replication_(?:slot|origin)_advance/,
  /pg_logical_emit_message|pg_logical_slot_get_\w*changes/,
];
const CALLS_ACTING_FUNCTION = new RegExp(
  `\\b(${ACTING_FUNCTIONS.map(({ source }) => source).join('|')})"?\\s*\\(`,
  'i',
);

/** These functions run a string as SQL. */
const RUNS_A_STRING =
  /\b(?:query_to_xml\w*|ts_stat|ts_rewrite|crosstab\d?|connectby|xpath_table|dblink\w*)\b/i;
/** With a backslash or a dollar quote, the server may see a string end somewhere else. */
const UNCERTAIN_STRINGS = /\\|\$[^\s$']*\$/;

const OTHER_FILE = reason('database.otherFile');

const opensFile = ([verb, ...rest]: string[]): boolean =>
  verb === 'attach' || (verb === 'vacuum' && rest.includes('into'));

/** Says why a SQLite seed is not to be run, if it is not. */
export function scriptRefusalOf(script: string): Reason | undefined {
  const statements = statementsIn(script, 'sqlite');
  if (statements.some(opensFile)) return OTHER_FILE;
  const pragma = statements.some((words) => words.includes('pragma')) && PROCESS_PRAGMAS.exec(script);
  return pragma ? reason('database.namedPragma', { name: pragma[0] }) : undefined;
}

/** A function's name inside a string is only text, unless that string may be run. */
function refusedCallIn(sql: string): Reason | undefined {
  const outsideStrings = withoutStrings(sql, 'postgres');
  const code = RUNS_A_STRING.test(outsideStrings) || UNCERTAIN_STRINGS.test(sql) ? sql : outsideStrings;
  if (/\bset_config\b/i.test(code) && SETS_SERVER_SETTING.test(sql)) return reason('database.setConfig');
  const name = CALLS_ACTING_FUNCTION.exec(code)?.[1];
  return name ? reason('database.cannotBeUndone', { name }) : undefined;
}

/** Says why `sql` is not to be run, if it is not. A second statement is left for the database to refuse. */
export function refusalOf(sql: string, dialect: Dialect, readOnly: boolean): Reason | undefined {
  const [words = []] = statementsIn(sql, dialect);
  const [verb] = words;
  if (!verb) return reason('database.noStatement');
  if (sql.includes('\0')) return reason('database.nulCharacter');
  if (dialect === 'sqlite' && opensFile(words)) return OTHER_FILE;
  if (words.includes('pragma') && PROCESS_PRAGMAS.test(sql)) return reason('database.pragma');
  if (readOnly && !READING_VERBS.includes(verb)) {
    return reason('database.onlyQueries', { verb });
  }
  const call = readOnly && dialect === 'postgres' && refusedCallIn(sql);
  if (call) return call;
  if (TRANSACTION_VERBS.includes(verb)) {
    return reason('database.ownTransaction', { verb });
  }
  return verb === 'copy' ? reason('database.copy') : undefined;
}
