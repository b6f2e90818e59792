import { writeJson } from './json.ts';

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

/** A regular expression's source that matches just this text. */
export const escapeForRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
