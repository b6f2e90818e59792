import { distance } from 'fastest-levenshtein';
import { writeJson } from './json.ts';

const LONGEST_NAME = 80;
const MOST_LISTED = 20;

/** The first `length` characters, never ending in half of a surrogate pair. */
export function head(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

export function clip(text: string, length: number): string {
  return text.length > length ? `${head(text, length)}…` : text;
}

/** A value as it is shown in a message: on one line, and short. */
export function quote(value: unknown, length = 200): string {
  if (typeof value === 'string') return writeJson(clip(value, length));
  return clip(writeJson(value) ?? String(value), length);
}

/** `text` without the control characters with which it could redraw a terminal or reverse its own letters. */
export const printable = (text: string): string =>
  text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

export function listNames(names: readonly string[]): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(', ') + more;
}

/** What to write in place of a name that does not exist: the nearest valid one, or else all of them. */
export function suggest(name: string, valid: Iterable<string>): string {
  const names = [...new Set(valid)];
  if (names.length === 0) return 'None is defined.';
  const plain = (text: string): string =>
    head(text, LONGEST_NAME)
      .toLowerCase()
      .replace(/[\s_-]/g, '');
  const typed = plain(name);
  const nearest = names
    .map((candidate) => ({ candidate, edits: distance(typed, plain(candidate)) }))
    .reduce((best, next) => (next.edits < best.edits ? next : best));
  const isClose = nearest.edits <= Math.max(2, typed.length / 2);
  return isClose ? `Did you mean "${nearest.candidate}"?` : `Choose one of: ${listNames(names)}.`;
}

/** The usual message for a name that does not exist. */
export function unknownName(kind: string, name: string, valid: Iterable<string>): string {
  return `There is no ${kind} ${quote(name, LONGEST_NAME)}. ${suggest(name, valid)}`;
}

/** A regular expression's source that matches just this text. */
export const escapeForRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
