/** Arithmetic, by a parser of its own: nothing in an expression is ever run as code. */

import { CallFailure, failure } from '../definitions/failures.ts';
import { own } from '../definitions/json.ts';
import { limits } from '../definitions/limits.ts';
import { noSuchName } from '../definitions/names.ts';
import { reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';

const CONSTANTS: Record<string, number> = { pi: Math.PI, e: Math.E };

interface MathFunction {
  /** The least and the most arguments. */
  takes: [number, number];
  apply(...values: number[]): number;
}

const unary = (apply: (value: number) => number): MathFunction => ({ takes: [1, 1], apply });

/** Halves go away from zero, as in accounting, and 1.005 counts as written rather than as stored. */
function round(value: number, decimals = 0): number {
  const scale = 10 ** decimals;
  return (Math.sign(value) * Math.round(tidy(Math.abs(value) * scale))) / scale;
}

const FUNCTIONS: Record<string, MathFunction> = {
  abs: unary(Math.abs),
  sqrt: unary(Math.sqrt),
  floor: unary((value) => Math.floor(tidy(value))),
  ceil: unary((value) => Math.ceil(tidy(value))),
  exp: unary(Math.exp),
  ln: unary(Math.log),
  log10: unary(Math.log10),
  log2: unary(Math.log2),
  sin: unary(Math.sin),
  cos: unary(Math.cos),
  tan: unary(Math.tan),
  round: { takes: [1, 2], apply: round },
  pow: { takes: [2, 2], apply: Math.pow },
  min: { takes: [1, limits.expressionChars], apply: Math.min },
  max: { takes: [1, limits.expressionChars], apply: Math.max },
};

const SPELLINGS: Record<string, string> = { '**': '^', '×': '*', x: '*', '÷': '/', '−': '-' };
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|(?<!\b0)x(?![a-z])|[a-z]\w*|\*\*|\S/g;

/** Drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3. */
const tidy = (value: number): number => (Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));

/** A sum has no more digits than its larger term, so that 100.1 - 100 is 0.1. */
function add(left: number, right: number): number {
  const decimals = 14 - Math.floor(Math.log10(Math.max(Math.abs(left), Math.abs(right))));
  return decimals > 0 && decimals <= 100 ? Number((left + right).toFixed(decimals)) : left + right;
}

const remainder = (left: number, right: number): number =>
  Number.isInteger(left) && Number.isInteger(right)
    ? left % right
    : add(left, -right * Math.trunc(tidy(left / right)));

class Expression {
  readonly #tokens: string[];
  #position = 0;
  #depth = 0;

  constructor(text: string) {
    this.#tokens = (text.toLowerCase().match(TOKEN) ?? []).map((token) => own(SPELLINGS, token) ?? token);
  }

  whole(): number {
    const value = this.#sum();
    this.#take('=');
    if (this.#position < this.#tokens.length) throw this.#unexpected();
    return value;
  }

  #take(...choices: string[]): string | undefined {
    const next = this.#tokens[this.#position];
    if (next === undefined || !choices.includes(next)) return undefined;
    this.#position++;
    return next;
  }

  #unexpected(): Error {
    const next = this.#tokens[this.#position];
    if (next === undefined) return failure('builtins.expressionEnds');
    const hint = next === ',' ? reason('builtins.noCommas') : reason('builtins.useOperators');
    return failure('builtins.unexpectedToken', { token: quote(next, 40), hint });
  }

  #sum(): number {
    let value = this.#product();
    for (let sign = this.#take('+', '-'); sign; sign = this.#take('+', '-')) {
      value = add(value, sign === '+' ? this.#product() : -this.#product());
    }
    return value;
  }

  #product(): number {
    let value = this.#signed();
    for (let sign = this.#take('*', '/', '%'); sign; sign = this.#take('*', '/', '%')) {
      if (sign === '%' && !/^[\w.(]/.test(this.#tokens[this.#position] ?? '')) {
        throw failure('builtins.percentSign');
      }
      const operand = this.#signed();
      if (sign !== '*' && operand === 0) throw failure('builtins.dividesByZero');
      value = sign === '*' ? value * operand : sign === '/' ? value / operand : remainder(value, operand);
    }
    return value;
  }

  #signed(): number {
    if (++this.#depth > limits.nesting)
      throw failure('builtins.expressionTooDeep', { levels: limits.nesting });
    const sign = this.#take('+', '-');
    const value = sign ? this.#signed() : this.#power();
    this.#depth--;
    return sign === '-' ? -value : value;
  }

  #power(): number {
    const base = this.#operand();
    return this.#take('^') ? base ** this.#signed() : base;
  }

  #operand(): number {
    if (this.#take('(')) return this.#closed(this.#sum());
    const next = this.#tokens[this.#position] ?? '';
    if (!/^(?:\.?\d|[a-z])/.test(next)) throw this.#unexpected();
    this.#position++;
    return /^[a-z]/.test(next) ? (own(CONSTANTS, next) ?? this.#call(next)) : Number(next);
  }

  #call(name: string): number {
    const known = own(FUNCTIONS, name);
    if (name === 'log') throw failure('builtins.whichLogarithm');
    if (!known) throw new CallFailure(noSuchName('function', name, Object.keys(FUNCTIONS)));
    if (!this.#take('(')) throw this.#unexpected();
    const values = [this.#sum()];
    while (this.#take(',')) values.push(this.#sum());
    const [least, most] = known.takes;
    if (values.length < least || values.length > most) {
      throw failure('builtins.wrongValueCount', { name, count: values.length });
    }
    return this.#closed(known.apply(...values));
  }

  #closed(value: number): number {
    if (!this.#take(')')) throw this.#unexpected();
    return value;
  }
}

/** A result too large to be exact is given as text that says so. */
export function calculate(expression: string): number | string {
  if (expression.length > limits.expressionChars) {
    throw failure('builtins.expressionTooLong', { limit: limits.expressionChars });
  }
  if (/\d,\d{3}/.test(expression) && expression.includes(', ')) throw failure('builtins.ambiguousCommas');
  const value = new Expression(expression).whole();
  const rounded = tidy(value);
  if (!Number.isFinite(rounded)) throw failure('builtins.notARealNumber');
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? `about ${rounded.toExponential()}` : rounded;
}
