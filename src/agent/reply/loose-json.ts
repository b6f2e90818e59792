/**
 * JSON as models write it: single quotes, bare words, trailing commas, comments, Python's constants and raw
 * line breaks. It only respells. Nothing is closed, added or dropped, since that would be a guess.
 */
import { type Json, nestsDeeperThan, parseJson, writeJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';

const PIECE = new RegExp(
  [
    String.raw`(\s{1,200}|//[^\n]{0,2000}|/\*[^]{0,2000}?\*/)`,
    String.raw`([{}[\],:])`,
    `(["'])`,
    String.raw`(-?[\p{L}\p{N}_$][\p{L}\p{N}_$@. +-]{0,200})`,
  ].join('|'),
  'uy',
);
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const CONSTANTS = new Map([
  ['true', 'true'],
  ['false', 'false'],
  ['null', 'null'],
  ['none', 'null'],
  ['undefined', 'null'],
]);

/** Undefined when the meaning of `text` is not certain. */
export function parseLooseJson(text: string): Json | undefined {
  const strict = parseJson(text);
  const value = strict === undefined ? parseJson(respell(text) ?? '') : strict;
  return nestsDeeperThan(value, limits.nesting) ? undefined : value;
}

function respell(text: string): string | undefined {
  const pieces: string[] = [];
  for (let position = 0; position < text.length; ) {
    PIECE.lastIndex = position;
    const [whole, , mark, quote, word] = PIECE.exec(text) ?? [];
    const end = quote ? endOfString(text, position) : whole && position + whole.length;
    if (!end) return undefined;
    const last = pieces.at(-1);
    if ((mark === '}' || mark === ']') && last === ',') pieces.pop();
    if (mark === ':' && last && !last.startsWith('"')) pieces[pieces.length - 1] = `"${last}"`;
    const piece =
      mark ?? (quote ? respellString(text.slice(position, end)) : word && respellWord(word.trimEnd()));
    if (piece) pieces.push(piece);
    position = end;
  }
  return pieces.join(' ');
}

/** A loop, since a regular expression runs out of stack on a string of millions of characters. */
function endOfString(text: string, start: number): number | undefined {
  for (let index = start + 1; index < text.length; index += text[index] === '\\' ? 2 : 1) {
    if (text[index] === text[start]) return index + 1;
  }
  return undefined;
}

function respellString(quoted: string): string {
  const inside = quoted.slice(1, -1).replace(/\\[\s\S]|["\p{Cc}]/gu, (piece) => {
    if (piece === "\\'") return "'";
    return piece.length === 2 ? piece : writeJson(piece).slice(1, -1);
  });
  return `"${inside}"`;
}

function respellWord(word: string): string {
  if (NUMBER.test(word)) return word;
  return CONSTANTS.get(word.toLowerCase()) ?? writeJson(word);
}

/** The inside of `text`, if all of it is one code fence. */
export function unfence(text: string): string {
  const opening = /^```[\w+-]*/.exec(text)?.[0];
  return opening && text.length >= opening.length + 3 && text.endsWith('```')
    ? text.slice(opening.length, -3).trim()
    : text;
}
