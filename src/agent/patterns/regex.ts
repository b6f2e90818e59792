/**
 * Regular expressions that users write. JavaScript's engine can take years over one, and nothing else runs meanwhile.
 * So they are matched by RE2, which takes linear time, and by JavaScript only under a time limit.
 */

import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import { EnsayoError } from '../../definitions/errors.ts';
import { limits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { toRegex } from '../../definitions/values.ts';
import { withinTime } from './time-limit.ts';

/** RE2 accepts these, and takes them for other things than JavaScript does. */
const READ_OTHERWISE = /\\[AzQEaC1-9]|\\x\{|\\[pP](?!\{)|\\c(?![a-zA-Z])|\[:\^?\w+:\]|\{(?:\d+,)?0\d/;
/** Likewise, outside JavaScript's Unicode mode. */
const READ_OTHERWISE_IF_PLAIN = /\\[pPu]\{|\\u[dD][89a-fA-F]/;
/** JavaScript counts an emoji as two characters, and pairs these letters with others of another case than RE2 does. */
const COUNTED_OTHERWISE = /[\ud800-\udfff\u017f\u03f4\u1e9e\u1f80-\u1fff\u2126\u212a\u212b]/;

/** Below this many steps RE2 runs with no time limit, since setting one costs more than a short match. */
const FEW_STEPS = 1_000_000;
/** The limit for JavaScript's engine when RE2 can take over, and for an expression that has timed out before. */
const SHORT_LIMIT_MS = 25;
const MOST_KEPT = 500;

export class SlowRegexError extends EnsayoError {
  readonly source: string;

  constructor(source: string) {
    super('slow_regex', reason('patterns.slowRegex', { source: quote(source, 80) }));
    this.source = source;
  }
}

export class BoundedRegex {
  readonly #native: RegExp;
  /** False when RE2 cannot take it, and undefined until that is known. */
  #linear: RE2JS | false | undefined;
  #limitMs: number = limits.regexMs;

  constructor(native: RegExp) {
    this.#native = native;
  }

  /** Throws a SlowRegexError when there is no answer in time. */
  test(text: string): boolean {
    this.#linear ??= linearOf(this.#native);
    const linear = this.#linear;
    if (linear && linear.programSize() * text.length < FEW_STEPS && !COUNTED_OTHERWISE.test(text))
      return linear.test(text);
    let found = withinTime(linear ? SHORT_LIMIT_MS : this.#limitMs, () => this.#native.test(text));
    if (linear && found === undefined) {
      // A match that is stopped may leave RE2's tables half made, so each try has its own.
      found = withinTime(this.#limitMs, () => re2().compile(linear.pattern()).test(text));
    }
    if (found !== undefined) return found;
    this.#limitMs = SHORT_LIMIT_MS;
    throw new SlowRegexError(this.#native.source);
  }

  toString(): string {
    return String(this.#native);
  }
}

/** RE2 takes long to load, so that waits for the first match. */
const re2 = (): typeof RE2JS => createRequire(import.meta.url)('re2js').RE2JS;

function meansOtherwise({ source, unicode, ignoreCase }: RegExp): boolean {
  const text = source.replaceAll('\\\\', '__');
  if (READ_OTHERWISE.test(text)) return true;
  if (unicode) return ignoreCase && text.includes('\\P');
  return READ_OTHERWISE_IF_PLAIN.test(text) || COUNTED_OTHERWISE.test(text);
}

function linearOf(native: RegExp): RE2JS | false {
  if (meansOtherwise(native)) return false;
  const engine = re2();
  try {
    return withinTime(limits.regexMs, () => engine.compile(engine.translateRegExp(native))) ?? false;
  } catch {
    return false;
  }
}

const kept = new Map<string, BoundedRegex>();

export function bounded(native: RegExp): BoundedRegex {
  const regex = kept.get(String(native)) ?? new BoundedRegex(native);
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(String(native), regex);
  return regex;
}

/** A schema's pattern is read with Unicode classes such as `\p{L}`, unless something else in it rules that out. */
export function schemaRegex(source: string): BoundedRegex {
  try {
    return bounded(toRegex(source));
  } catch {
    return bounded(new RegExp(source));
  }
}
