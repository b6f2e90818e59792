/** Calls written as Python, as in `[search(query="tides"), list_orders()]`. Only literal values have a meaning. */

import { isObject, type Json } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { parseLooseJson } from './loose-json.ts';
import type { Fault, WrittenCall, WrittenCalls } from './reading.ts';

/** Gemma prints its calls. */
const PRINT = /print\(\s*(?=[\w.-]{1,100}\()/y;
const CALL = /([\w.-]{1,100})\(/y;
const KEYWORD = /([\p{L}\p{N}_$.-]{1,100})\s{0,8}=/uy;
const QUOTE = /(r?)("""|'''|"|')/y;
const CONSTANT = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|true|false|none|null/iy;
const SPACE = /\s*/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|([\s\S]))/g;
const ESCAPED: Record<string, string> = {
  n: '\n',
  r: '\r',
  t: '\t',
  b: '\b',
  f: '\f',
  '\n': '',
  '\\': '\\',
  '"': '"',
  "'": "'",
};

/** Python keeps the backslash of an escape that it does not know. */
const unescaped = (text: string): string =>
  text.replace(ESCAPE, (whole, byte?: string, unit?: string, point?: string, char?: string) =>
    char ? (ESCAPED[char] ?? whole) : String.fromCodePoint(Number.parseInt(byte ?? unit ?? point ?? '', 16)),
  );

/** Each method gives undefined where the text is not what it reads. */
class PythonReader {
  readonly #text: string;
  #position = 0;

  constructor(text: string) {
    this.#text = text;
  }

  calls(): WrittenCall[] | undefined {
    const calls = this.#take('[') ? this.#items(']', () => this.#call()) : [this.#call() ?? []].flat();
    return calls?.length && this.#position === this.#text.length ? calls : undefined;
  }

  #skipSpace(): void {
    SPACE.lastIndex = this.#position;
    SPACE.test(this.#text);
    this.#position = SPACE.lastIndex;
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    this.#skipSpace();
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    if (match) this.#position = pattern.lastIndex;
    return match;
  }

  #take(mark: string): boolean {
    this.#skipSpace();
    const isThere = this.#text.startsWith(mark, this.#position);
    if (isThere) this.#position += mark.length;
    return isThere;
  }

  #items<Item>(closer: string, readItem: () => Item | undefined): Item[] | undefined {
    const items: Item[] = [];
    while (!this.#take(closer)) {
      const item = readItem();
      if (item === undefined) return undefined;
      items.push(item);
      if (!this.#take(',')) return this.#take(closer) ? items : undefined;
    }
    return items;
  }

  #call(): WrittenCall | undefined {
    const isPrinted = this.#match(PRINT);
    // Llama writes `name.call(…)`.
    const tool = this.#match(CALL)?.[1]?.replace(/\.call$/, '');
    const given = tool === undefined ? undefined : this.#items(')', () => this.#argument());
    if (tool === undefined || !given || (isPrinted && !this.#take(')'))) return undefined;
    const [first, second] = given;
    if (first?.[0] === '' && !second) return { tool, input: { form: 'json', value: first[1] } };
    const names = new Set(given.map(([name]) => name));
    if (names.has('') || names.size < given.length) return undefined;
    return { tool, input: { form: 'json', value: Object.fromEntries(given) } };
  }

  /** The name is empty for an argument that is given by its position. */
  #argument(): [string, Json] | undefined {
    const name = this.#match(KEYWORD)?.[1] ?? '';
    const value = this.#value(0);
    return value === undefined ? undefined : [name, value];
  }

  #value(depth: number): Json | undefined {
    if (depth >= limits.nesting) return undefined;
    const readItem = (): Json | undefined => this.#value(depth + 1);
    if (this.#take('[')) return this.#items(']', readItem);
    if (this.#take('(')) return this.#items(')', readItem);
    if (this.#take('{')) {
      const entries = this.#items('}', () => this.#entry(depth + 1));
      return entries && Object.fromEntries(entries);
    }
    const [, raw, quote] = this.#match(QUOTE) ?? [];
    return quote ? this.#string(quote, raw === 'r') : parseLooseJson(this.#match(CONSTANT)?.[0] ?? '');
  }

  #entry(depth: number): [string, Json] | undefined {
    const key = this.#value(depth);
    const value = this.#take(':') ? this.#value(depth) : undefined;
    return key === undefined || value === undefined || isObject(key) ? undefined : [String(key), value];
  }

  #string(quote: string, isRaw: boolean): string | undefined {
    const [text, start] = [this.#text, this.#position];
    for (let index = start; index < text.length; index += text[index] === '\\' ? 2 : 1) {
      if (!text.startsWith(quote, index)) continue;
      this.#position = index + quote.length;
      return isRaw ? text.slice(start, index) : unescaped(text.slice(start, index));
    }
    return undefined;
  }
}

/** Reads one call, or a list of them. */
export function pythonCalls(text: string): WrittenCalls | Fault {
  const calls = new PythonReader(text.trim()).calls();
  return calls ? { calls } : { fault: reason('replies.notPythonCall') };
}

/** The name of the first function, if `text` starts like a list of calls. */
export const firstListed = (text: string): string | undefined => /^\[\s*([\w.-]+)\(/.exec(text)?.[1];
