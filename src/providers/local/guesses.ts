/**
 * Finds a required value that a model made up. Asked for a refund with no order named, a small model refunds order
 * 12345. But it copies or works out a value with confidence, and it makes one up with none.
 */
import { type ModelRequest, parametersOf, type ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';

/** A token of a reply, and how likely the model found it. */
export interface Piece {
  text: string;
  chance: number;
}

/** A tool's name in its tag, or a JSON string with the colon that makes it a key, or a number. */
const PARTS = /<tool>(?<tag>[\w-]+)<\/tool>|"(?<text>(?:[^"\\]|\\.)*)"(?<colon>\s*:)?|-?\d[\d.]*/g;
/** Words may be the model's own to choose, as in a subject or a query. An id, an amount, a date or an address is not. */
const WORDS = /\s|^[\p{L}\p{M}]*$/u;
/** Enough for `<tool_input`, were each letter a token. */
const OPENING_PIECES = 11;
const THOUSANDS_COMMA = /(?<=\d),(?=\d{3})/g;

/** The runs of letters, and of digits. */
const runsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];

interface Value {
  /** The same object for all the values of one call. */
  call: { tool: ToolSpec };
  argument: string;
  text: string;
  start: number;
}

function* requiredValuesIn(reply: string, tools: readonly ToolSpec[]): Generator<Value> {
  const from = reply.indexOf('<tool', reply.indexOf('</think>'));
  if (from < 0) return;
  let call: Value['call'] | undefined;
  let argument = '';
  for (const { 0: written, index, groups: { tag, text, colon } = {} } of reply.slice(from).matchAll(PARTS)) {
    const tool = tools.find(({ name }) => name === (tag ?? (argument === 'name' && !colon && text)));
    if (tool) [call, argument] = [{ tool }, ''];
    else if (colon) argument = text ?? '';
    else if (call && Shape.of(call.tool.input ?? parametersOf(call.tool)).required.includes(argument))
      yield { call, argument, text: text ?? written, start: from + index + (text === undefined ? 0 : 1) };
  }
}

/** Whether the last few pieces have opened a call's arguments. Before that, no chance matters. */
export function endsAtArguments(pieces: readonly Piece[]): boolean {
  const end = pieces.slice(-OPENING_PIECES).map(({ text }) => text);
  return /<tool_input|"arguments/.test(end.join(''));
}

/** The chance of each piece, set down at its last character. Every other character has a chance of 1. */
function chancesByCharacter(pieces: readonly Piece[]): number[] {
  return pieces.flatMap(({ text, chance }) =>
    Array.from(text.split(''), (_, at) => (at === text.length - 1 ? chance : 1)),
  );
}

/** The arguments of the first call whose values, as far as no message gave them, had less than `leastChance`. */
export function findGuesses(
  pieces: readonly Piece[],
  { tools, conversation }: ModelRequest,
  leastChance: number,
): string[] {
  const reply = pieces.map(({ text }) => text).join('');
  const values = [...requiredValuesIn(reply, tools)].filter(({ text }) => !WORDS.test(text));
  if (values.length === 0) return [];

  const said = conversation.map(({ content }) => content).join('\n');
  const given = new Set([...runsOf(said), ...runsOf(said.replace(THOUSANDS_COMMA, ''))]);
  const chances = chancesByCharacter(pieces);
  const doubts = new Map<Value['call'], { chance: number; names: Set<string> }>();
  for (const { call, argument, text, start } of values) {
    if (runsOf(text).every((run) => given.has(run))) continue;
    const doubt = doubts.get(call) ?? { chance: 1, names: new Set() };
    doubt.chance = chances.slice(start, start + text.length).reduce((all, each) => all * each, doubt.chance);
    doubt.names.add(argument);
    doubts.set(call, doubt);
  }
  return [...([...doubts.values()].find(({ chance }) => chance < leastChance)?.names ?? [])];
}
