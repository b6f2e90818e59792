/** The cases of the Berkeley Function Calling Leaderboard, and its way of telling a right call. */
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isObject, type Json, type JsonObject, mapValues } from '../../src/definitions/json.ts';

export const USUAL_SETS = ['simple_python', 'multiple', 'parallel', 'irrelevance'];

/** For each argument, its accepted values. "" among them means that it may be left out. */
type Accepted = Record<string, Json[]>;

export interface Case {
  id: string;
  set: string;
  instructions: string | undefined;
  question: string;
  tools: { name: string; description: string; input: JsonObject }[];
  answers: { tool: string; accepted: Accepted }[];
}

export interface MadeCall {
  tool: string;
  input: Json;
}

interface Row {
  id: string;
  question: { role: string; content: string }[][];
  function: { name: string; description: string; parameters: JsonObject }[];
  ground_truth: Record<string, Accepted>[];
}

const TYPES: Record<string, string> = { dict: 'object', float: 'number', tuple: 'array' };

function asSchema({ type, properties, items, optional: _optional, ...rest }: JsonObject): JsonObject {
  return {
    ...(type !== 'any' && { type: TYPES[String(type)] ?? String(type) }),
    ...(isObject(properties) && {
      properties: mapValues(properties, (each) => asSchema(each as JsonObject)),
    }),
    ...(isObject(items) && { items: asSchema(items) }),
    ...rest,
  };
}

/** Providers allow no dot in a tool's name. */
const plain = (name: string): string => name.replaceAll('.', '_');

const rowsIn = (path: string): Row[] =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const rank = ({ id }: Row): string => createHash('sha256').update(`seed 1 ${id}`).digest('hex');

/** The number in `simple_python_12`, or the first in `live_simple_12-3-0`. */
const numberOf = ({ id }: Row): number => Number(/_(\d+)(?:-\d+)*$/.exec(id)?.[1]);

/** An agent needs a tool, and a case is one question, with or without instructions. */
const isPlayable = ({ question, function: functions }: Row): boolean =>
  functions.length > 0 &&
  question.length === 1 &&
  question[0]?.filter(({ role }) => role !== 'system').length === 1;

function casesOf(folder: string, set: string, parity: 0 | 1, size: number): Case[] {
  const file = `BFCL_v4_${set}.json`;
  const answersFile = join(folder, 'possible_answer', file);
  if (!set.endsWith('irrelevance') && !existsSync(answersFile))
    throw new Error(`The set "${set}" cannot be scored without ${answersFile}.`);
  const truths = existsSync(answersFile) ? rowsIn(answersFile) : [];
  return rowsIn(join(folder, file))
    .filter((row) => numberOf(row) % 2 === parity && isPlayable(row))
    .sort((a, b) => rank(a).localeCompare(rank(b)))
    .slice(0, size)
    .map(({ id, question: [messages = []], function: functions }) => ({
      id,
      set,
      instructions: messages.find(({ role }) => role === 'system')?.content,
      question: messages.find(({ role }) => role !== 'system')?.content ?? '',
      tools: functions.map(({ name, description, parameters }) => ({
        name: plain(name),
        description,
        input: asSchema(parameters),
      })),
      answers: (truths.find((truth) => truth.id === id)?.ground_truth ?? [])
        .flatMap((truth) => Object.entries(truth))
        .map(([tool, accepted]) => ({ tool: plain(tool), accepted })),
    }));
}

/** The same `size` cases of each set every time. Even-numbered ones are for tuning, and odd ones for reporting. */
export function sample(folder: string, sets: string[], parity: 0 | 1, size: number): Case[] {
  const bySet = sets.map((set) => casesOf(folder, set, parity, size));
  // In turns, so that a run which is cut short has as much of each.
  return Array.from({ length: size }, (_, index) => bySet.flatMap((cases) => cases[index] ?? [])).flat();
}

const standard = (text: string): string =>
  text
    .replace(/[ ,./\-_*^]/g, '')
    .replaceAll("'", '"')
    .toLowerCase();

function isSame(given: Json, wanted: Json): boolean {
  if (typeof given === 'string' && typeof wanted === 'string') return standard(given) === standard(wanted);
  if (Array.isArray(given) && Array.isArray(wanted))
    return (
      given.length === wanted.length && given.every((item, index) => isSame(item, wanted[index] ?? null))
    );
  return isObject(wanted) ? fits(given, wanted as Accepted) : given === wanted;
}

function fits(input: Json, accepted: Accepted): boolean {
  if (!isObject(input) || Object.keys(input).some((name) => !(name in accepted))) return false;
  return Object.entries(accepted).every(([name, values]) => {
    const given = input[name];
    return given === undefined ? values.includes('') : values.some((value) => isSame(given, value));
  });
}

/** Whether each call is a different one of the answers, in any order. */
export function areAmong([call, ...rest]: MadeCall[], answers: Case['answers']): boolean {
  if (!call) return true;
  return answers.some(
    ({ tool, accepted }, index) =>
      tool === call.tool && fits(call.input, accepted) && areAmong(rest, answers.toSpliced(index, 1)),
  );
}
