/** Finds a table's header, and guesses what each column means. */

import { distance } from 'fastest-levenshtein';
import { suggestName } from '../../definitions/names.ts';
import { type Reason, reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { Row } from './rows.ts';

/** Each meaning, with the other headers that stand for it. */
const HEADERS = {
  name: ['scenario', 'scenario name', 'nombre', 'escenario', 'nombre del escenario'],
  say: [
    'input',
    'message',
    'user message',
    'prompt',
    'question',
    'decir',
    'dice',
    'di',
    'mensaje',
    'entrada',
    'pregunta',
  ],
  tags: ['tag', 'etiquetas', 'etiqueta'],
  now: ['ahora'],
  goal: ['user goal', 'objetivo', 'objetivo del usuario'],
  persona: ['user persona', 'perfil'],
  maxSteps: ['user max steps', 'máximo de pasos', 'máx pasos'],
  expected: [
    'expected answer',
    'expected output',
    'esperado',
    'esperada',
    'respuesta esperada',
    'resultado esperado',
  ],
  called: ['llamada', 'llamado', 'llama', 'llama a'],
  notCalled: ['no llamada', 'no llamado', 'no llama', 'no llama a'],
  order: ['orden'],
  maxCalls: ['máximo de llamadas', 'máx llamadas'],
  contains: ['contiene'],
  notContains: ['does not contain', 'no contiene'],
  equals: ['igual', 'igual a', 'es igual a'],
  matches: ['coincide', 'coincide con'],
  jsonSchema: ['esquema JSON'],
  judge: ['juez', 'rúbrica'],
  sql: [],
  with: ['con'],
  ok: ['con éxito'],
  times: ['veces'],
  ignoreCase: ['ignorar mayúsculas'],
  rows: ['filas'],
  tool: ['herramienta'],
  ignore: [
    'notes',
    'note',
    'comments',
    'comment',
    'remarks',
    'description',
    'descripción',
    'observaciones',
    'notas',
    'nota',
    'comentarios',
    'comentario',
  ],
} satisfies Record<string, string[]>;

export type Meaning = keyof typeof HEADERS | `simulate:${string}`;

export interface Column {
  header: string;
  /** Null when it is not known. */
  meaning: Meaning | null;
}

export const SIMULATE = 'simulate:';
/** How many filled rows, from the top, may be the header. */
export const HEADER_ROWS = 30;

/** Without case, accents, spaces and the signs that join words. */
export const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}\s_.*:-]/gu, '')
    .toLowerCase();

const NAMES = Object.entries(HEADERS).flatMap(([meaning, others]) =>
  [meaning, ...others].map((header) => ({ header, meaning: meaning as Meaning })),
);
const MEANINGS = new Map(NAMES.map(({ header, meaning }) => [plain(header), meaning]));

export function meaningOf(header: string): Meaning | null {
  if (header.trim().startsWith('#')) return 'ignore';
  const [, tool] = /^(?:simulate|simular|simula)\s*:\s*(\S.*)$/i.exec(header.trim()) ?? [];
  return tool ? `${SIMULATE}${tool}` : (MEANINGS.get(plain(header)) ?? null);
}

const knownHeaders = (cells: string[]): number =>
  cells.map(meaningOf).filter((meaning) => meaning && meaning !== 'ignore').length;

/** The first row with the most known headers; when no row has any, the first of the widest. */
export function findHeader<Candidate extends Pick<Row, 'cells'>>(rows: Candidate[]): Candidate | undefined {
  const candidates = rows.slice(0, HEADER_ROWS).map((row) => ({
    row,
    known: knownHeaders(row.cells),
    width: row.cells.filter(Boolean).length,
  }));
  // A title is one cell, and may be a word such as "Scenario".
  const wide = candidates.filter(({ width, known }) => width > 1 && known > 0);
  const byFit = (wide.length > 0 ? wide : candidates).sort(
    (a, b) => b.known - a.known || (a.known ? 0 : b.width - a.width),
  );
  return byFit[0]?.row;
}

/** Words that make a header sound like a check, or like a setting that a table cannot hold. */
const CHECK_WORDS =
  /\b(?:contains?|contien(?:e|en)|contener|conten(?:ga|gan)|called|equals?|matches|expect\w*|esperad\w+|assert\w*|judge|rubric\w*|simula\w*|history|historial)\b|^(?:answer|respuesta)$/;
/** Usual columns of a test plan that happen to be one letter from a known one. */
const OTHER_WORDS = ['time', 'row', 'fila', 'hora', 'person'];

/** Whether an unknown header is probably meant for a known column. Skipping that would drop a check. */
export function isNearMiss(header: string): boolean {
  const words = header
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ');
  if (CHECK_WORDS.test(words.trim())) return true;
  // Programs number a repeated header, as in "with 2" or "with.1".
  const typed = plain(header).replace(/\(?\d+\)?$/, '');
  if (OTHER_WORDS.includes(typed)) return false;
  return [...MEANINGS].some(([known, meaning]) => meaning !== 'ignore' && isTypoOf(known, typed));
}

/** A longer name is allowed more edits. Two swapped letters count as a typo in a name of any length. */
function isTypoOf(known: string, typed: string): boolean {
  const edits = distance(known, typed);
  const isSwap = edits === 2 && known.length > 2 && [...known].sort().join() === [...typed].sort().join();
  return isSwap || edits <= Math.min(2, Math.floor(known.length / 4));
}

/** For headers where the nearest name would mislead. */
const ADVICE: [headers: RegExp, advice: Reason][] = [
  [/^simul/i, reason('tables.writeSimulate')],
  [/^(?:user|usuario)$/i, reason('tables.sayOrGoal')],
  [/^(?:answer|respuesta)$/i, reason('text.didYouMean', { name: 'expected' })],
  [/^histor/i, reason('tables.historyNeedsYaml')],
  [/^id$/i, reason('text.didYouMean', { name: 'name' })],
];

export function unknownColumn(header: string): Reason {
  const names = [...Object.keys(HEADERS), `${SIMULATE}TOOL`, ...NAMES.map((name) => name.header)];
  const advice = ADVICE.find(([headers]) => headers.test(header.trim()))?.[1] ?? suggestName(header, names);
  return reason('tables.noSuchColumn', { header: quote(header, 60), advice });
}
