/**
 * Finds a required value that a model made up. Asked for a refund with no order named, a small model refunds order
 * 12345. Its confidence tells the cases apart: it is high for a copied or computed value, and low for a made-up one.
 */
import { parametersOf, type ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';
import type { Message } from '../../definitions/values.ts';

/** A call in the text of a reply, with where each value stands. */
interface LocatedCall {
  tool: ToolSpec;
  /** Each text and number, with the key that it follows and its offset in the reply. */
  values: { argument: string; text: string; start: number }[];
}

/** A tool's name in its tag, or a JSON string with the colon that makes it a key, or a number. */
const PARTS = /<tool>(?<tag>[\w-]+)<\/tool>|"(?<text>(?:[^"\\]|\\.)*)"(?<colon>\s*:)?|-?\d[\d.]*/g;

/** Finds the calls in the forms that the grammar covers: XML, and JSON in `<tool_call>`. */
export function callsIn(reply: string, tools: readonly ToolSpec[]): LocatedCall[] {
  const from = reply.indexOf('<tool', reply.indexOf('</think>'));
  if (from < 0) return [];
  const calls: LocatedCall[] = [];
  let argument = '';
  for (const { 0: written, index, groups: { tag, text, colon } = {} } of reply.slice(from).matchAll(PARTS)) {
    const tool = tools.find(({ name }) => name === (tag ?? (argument === 'name' && !colon && text)));
    if (tool) {
      calls.push({ tool, values: [] });
      argument = '';
    } else if (colon) argument = text ?? '';
    else {
      const start = from + index + (text === undefined ? 0 : 1);
      calls.at(-1)?.values.push({ argument, text: text ?? written, start });
    }
  }
  return calls;
}

/** A token of a reply, and how likely the model found it. */
export interface Piece {
  text: string;
  chance: number;
}

/** A model may choose words itself, as in a subject or a query, but not an id, an amount, a date or an address. */
const WORDS = /\s|^[\p{L}\p{M}]*$/u;
/** Enough for `<tool_input`, were each letter a token. */
const OPENING_PIECES = 11;
const THOUSANDS_COMMA = /(?<=\d),(?=\d{3})/g;

/** The runs of letters, and of digits. */
const runsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];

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
  calls: readonly LocatedCall[],
  pieces: readonly Piece[],
  conversation: readonly Message[],
  leastChance: number,
): string[] {
  if (calls.length === 0) return [];
  const said = conversation.map(({ content }) => content).join('\n');
  const given = new Set([...runsOf(said), ...runsOf(said.replace(THOUSANDS_COMMA, ''))]);
  const isGiven = (text: string): boolean => runsOf(text).every((run) => given.has(run));
  const chances = chancesByCharacter(pieces);
  for (const { tool, values } of calls) {
    const { required } = Shape.of(tool.input ?? parametersOf(tool));
    const own = values.filter(
      ({ argument, text }) => required.includes(argument) && !WORDS.test(text) && !isGiven(text),
    );
    const chance = own
      .flatMap(({ start, text }) => chances.slice(start, start + text.length))
      .reduce((all, each) => all * each, 1);
    if (chance < leastChance) return [...new Set(own.map(({ argument }) => argument))];
  }
  return [];
}
