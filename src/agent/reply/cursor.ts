/**
 * A reply is read by generators that `yield` to get its next token. They read like ordinary parsers, yet
 * work on a stream, and look at each token a bounded number of times.
 */
import { type Token, Tokenizer, token } from './tokens.ts';

export type Parser<Result> = Generator<void, Result, Token>;

const END = token('end', '');
const REASONING_TAGS = new Set(['think', 'seed:think', 'thinking', 'thought', 'reasoning']);
export const OBSERVATION_TAGS = new Set([
  'observation',
  'tool_response',
  'tool_result',
  'tool_output',
  'function_results',
]);
const LONGEST_NAME = 100;
/** After one of these characters, a tag is probably a word of the sentence. */
const MID_SENTENCE = /[ "'`([]/;

export const isBlank = (text: string): boolean => !/\S/.test(text);
export const opens = (next: Token, name: string): boolean => next.kind === 'open' && next.name === name;
export const closes = (next: Token, name: string): boolean => next.kind === 'close' && next.name === name;
export const opensReasoning = (next: Token): boolean => next.kind === 'open' && REASONING_TAGS.has(next.name);
/** Closes the kind of reasoning that a chat template opens. */
export const closesReasoning = (next: Token): boolean => closes(next, 'think') || closes(next, 'seed:think');
export const opensObservation = (next: Token): boolean =>
  next.kind === 'open' && OBSERVATION_TAGS.has(next.name);
export const isMidSentence = (previous: Token | undefined): boolean =>
  MID_SENTENCE.test(previous?.raw.at(-1) ?? '');
export const isEnd = (next: Token): boolean => next.kind === 'end';

/** Whether the reply ends with the first characters of `tag`. */
export const isTornFrom = (next: Token, tag: string): boolean =>
  next.kind === 'torn' && tag.startsWith(next.raw.trimEnd().toLowerCase());

/** A parser's place in the reply. */
export class Cursor {
  /** How many characters have been read. */
  position = 0;
  /** The token limit ended the reply. Known by the time the `end` token is read. */
  cutOff = false;
  /** What has been read so far could be reasoning that a chat template opened. */
  mayBeReasoning = false;
  /** Where the last `</think>` ends, whatever it was read as. */
  lastReasoningEnd = 0;
  /** Tokens to read again, last first. */
  readonly #returned: Token[] = [];
  /** The tokens that have been read of the current call, answer or piece of prose. */
  part: Token[] = [];
  /** The index in `part` of a `</think>` that may be text or may end reasoning. */
  #doubted: number | undefined;

  /** A new part begins with the token that was read last. */
  startPart(): void {
    this.part = this.part.slice(-1);
  }

  get partText(): string {
    return this.part.map(({ raw }) => raw).join('');
  }

  /** Puts back the token that was read last, or its end. */
  unread(read: Token): void {
    this.position -= read.raw.length;
    const whole = this.part.pop()?.raw ?? '';
    if (whole.length > read.raw.length) this.part.push(token('text', whole.slice(0, -read.raw.length)));
    this.#returned.push(read);
  }

  /**
   * `</think>` inside an element is text if the element is then closed. If it is not, the element was only
   * mentioned in reasoning. So the tokens are kept from here until `settle` or `rewind` decides.
   */
  doubt(): void {
    if (this.mayBeReasoning) this.#doubted ??= this.part.length - 1;
  }

  get inDoubt(): boolean {
    return this.#doubted !== undefined;
  }

  settle(): void {
    this.#doubted = undefined;
  }

  /** Goes back to just before that `</think>`, if there is one. */
  rewind(): void {
    const tokens = this.part.slice(this.#doubted ?? this.part.length);
    this.settle();
    for (const read of tokens.reverse()) this.unread(read);
  }

  /** Gives `parser` the next token, and any that it puts back. Returns its last step. */
  feed<Result>(parser: Parser<Result>, first: Token): IteratorResult<void, Result> {
    for (let next = first; ; ) {
      this.position += next.raw.length;
      this.part.push(next);
      if (closesReasoning(next)) this.lastReasoningEnd = this.position;
      const step = parser.next(next);
      const returned = this.#returned.pop();
      if (step.done || !returned) return step;
      next = returned;
    }
  }
}

/** Runs a parser over text that arrives in pieces. */
export class StreamParser<Result> {
  readonly #cursor = new Cursor();
  readonly #tokenizer = new Tokenizer((next) => this.#take(next));
  /** A mark that ends the turn, and the white space after it. They are dropped if the reply ends there. */
  #closing: Token[] = [];
  readonly #parser: Parser<Result>;
  #step: IteratorResult<void, Result>;

  constructor(start: (cursor: Cursor) => Parser<Result>) {
    this.#parser = start(this.#cursor);
    this.#step = this.#parser.next(END);
  }

  /** Returns false once the parser needs no more. */
  write(chunk: string): boolean {
    this.#tokenizer.write(chunk);
    return !this.#step.done;
  }

  end(cutOff: boolean): Result {
    if (!this.#step.done) this.#cursor.cutOff = cutOff;
    this.#tokenizer.end();
    while (!this.#step.done) this.#feed(END);
    return this.#step.value;
  }

  #take(next: Token): void {
    const isClosing = this.#closing.length > 0;
    if (next.kind === 'turnEnd' || (isClosing && next.kind === 'text' && isBlank(next.raw))) {
      this.#closing.push(next);
      return;
    }
    if (isClosing) for (const held of this.#closing.splice(0)) this.#feed(held);
    this.#feed(next);
  }

  #feed(next: Token): void {
    if (!this.#step.done) this.#step = this.#cursor.feed(this.#parser, next);
  }
}

/** Gives the next token, and leaves it unread. */
export function* peek(cursor: Cursor): Parser<Token> {
  const next = yield;
  cursor.unread(next);
  return next;
}

/** Reads a word, which may be empty. Waits for no more of it once `isWanted` refuses its start. */
export function* readWord(cursor: Cursor, isWanted: (start: string) => boolean = () => true): Parser<string> {
  let word = '';
  for (;;) {
    const next = yield;
    const piece = next.kind === 'text' ? (/^[\w.:=-]*/.exec(next.raw)?.[0] ?? '') : '';
    word += piece;
    if (piece === '' || piece !== next.raw) {
      cursor.unread(piece === '' ? next : token('text', next.raw.slice(piece.length)));
      return word;
    }
    // A long word is judged by its start alone, so that it is not gone through at every piece.
    if (word.length < LONGEST_NAME && !isWanted(word)) return word;
  }
}

/** Reads white space, and returns it with the token that follows, which is left unread. */
export function* lookAhead(cursor: Cursor): Parser<{ space: string; next: Token }> {
  let space = '';
  for (;;) {
    const read = yield;
    const rest = read.kind === 'text' ? read.raw.trimStart() : read.raw;
    space += read.raw.slice(0, read.raw.length - rest.length);
    if (read.kind === 'text' && rest === '') continue;
    const next = rest === read.raw ? read : token('text', rest);
    cursor.unread(next);
    return { space, next };
  }
}

/** Reads through the token that `isLast` accepts, or to the end. Returns the text before it. */
export function* readUntil(isLast: (next: Token) => boolean): Parser<{ text: string; last: Token }> {
  let text = '';
  for (;;) {
    const next = yield;
    if (isEnd(next) || isLast(next)) return { text, last: next };
    text += next.raw;
  }
}

/** Reads the reasoning that `opener` began, or that a chat template did. */
export const readReasoning = (opener?: Token): Parser<{ text: string; last: Token }> =>
  readUntil(opener ? (next) => closes(next, opener.name) : closesReasoning);

/** Reads the rest of a CDATA section, its closing mark included. */
export function* readCdata(): Parser<{ raw: string; closed: boolean }> {
  const { text, last } = yield* readUntil((next) => next.kind === 'cdataEnd');
  return { raw: text + last.raw, closed: !isEnd(last) };
}
