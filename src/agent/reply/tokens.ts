/** Splits a reply into tags, marks and text. The tags and marks are the same however the stream is split. */

export type TokenKind =
  | 'text'
  | 'open'
  | 'close'
  /** The start of a tag, with which the reply ends. */
  | 'torn'
  | 'fence'
  | 'backtick'
  /** `{` or `[`. */
  | 'bracket'
  | 'cdata'
  | 'cdataEnd'
  /** What Mistral and Llama models write before a call. */
  | 'callMark'
  | 'end';

export interface Token {
  kind: TokenKind;
  raw: string;
  /** A tag's name, in lower case. */
  name: string;
  /** The x of `<tag=x>` or `<tag name="x">`. */
  label: string | undefined;
}

export const token = (kind: TokenKind, raw: string, name = '', label?: string): Token => ({
  kind,
  raw,
  name,
  label,
});

// Every repetition is bounded, so that each character is looked at a bounded number of times.
const GAP = String.raw`\s{0,8}`;
const WORD = String.raw`[\w:.-]{0,79}`;
const TAG = `<${GAP}(/?)${GAP}([a-zA-Z_]${WORD})((?:\\s{1,8}[a-zA-Z_]${WORD})?${GAP}=[^<>]{0,200})?${GAP}/?>`;
const TAG_START =
  `<${GAP}/?${GAP}(?:[a-zA-Z_]${WORD}(?:\\s{1,8}[a-zA-Z_]${WORD})?` + `(?:${GAP}=[^<>]{0,200})?${GAP}/?)?`;
const FENCE = String.raw`(?:\x60{3,16}|~{3,16})[\w+-]{0,24}`;

const MARKS: Record<string, TokenKind> = {
  '<![CDATA[': 'cdata',
  ']]>': 'cdataEnd',
  '[THINK]': 'open',
  '[/THINK]': 'close',
  '[TOOL_CALLS]': 'callMark',
  '<|python_tag|>': 'callMark',
  '{': 'bracket',
  '[': 'bracket',
  '`': 'backtick',
};

const literal = (text: string): string => text.replace(/[[\]{|]/g, '\\$&');
const startsOf = (mark: string): string[] => [...mark].slice(1).map((_, index) => mark.slice(0, index + 1));

const WHOLE = [TAG, FENCE, ...Object.keys(MARKS).map(literal)].join('|');
const UNFINISHED = [TAG_START, FENCE, '[`~]{1,2}', ...Object.keys(MARKS).flatMap(startsOf).map(literal)];

const MAY_HOLD_TOKEN = /[<`~{[\]]/;
// In both, the first group is an unfinished token at the very end, and the others are those of TAG.
const WHILE_STREAMING = new RegExp(`(${UNFINISHED.join('|')})$|${WHOLE}`, 'g');
const AT_THE_END = new RegExp(`(</?[a-zA-Z_]${WORD}(?:=${WORD})?${GAP}|</?)$|${WHOLE}`, 'g');
const LABEL = /(?:^|\sname)\s*=\s*["']?([^"'\s/]*)/i;

export class Tokenizer {
  /** The end of the text so far, if more text could make a token of it. */
  #held = '';
  readonly #emit: (token: Token) => void;

  constructor(emit: (token: Token) => void) {
    this.#emit = emit;
  }

  write(chunk: string): void {
    if (this.#held !== '' || MAY_HOLD_TOKEN.test(chunk)) {
      this.#held = this.#split(this.#held + chunk, WHILE_STREAMING);
    } else if (chunk !== '') this.#emit(token('text', chunk));
  }

  end(): void {
    const torn = this.#split(this.#held, AT_THE_END);
    if (torn !== '') this.#emit(token('torn', torn));
  }

  /** Emits every whole token of `text`, and returns the unfinished one. */
  #split(text: string, tokens: RegExp): string {
    let position = 0;
    while (position < text.length) {
      tokens.lastIndex = position;
      const match = tokens.exec(text);
      const start = match ? match.index : text.length;
      if (start > position) this.#emit(token('text', text.slice(position, start)));
      if (!match || match[1] !== undefined) return text.slice(start);
      this.#emitMatch(match);
      position = start + match[0].length;
    }
    return '';
  }

  #emitMatch([raw, , closing, tag, attributes]: RegExpExecArray): void {
    if (tag === undefined) {
      this.#emit(token(MARKS[raw] ?? 'fence', raw, raw.endsWith('THINK]') ? 'think' : ''));
      return;
    }
    const name = tag.toLowerCase();
    this.#emit(token(closing ? 'close' : 'open', raw, name, attributes && LABEL.exec(attributes)?.[1]));
    if (!closing && raw.endsWith('/>')) this.#emit(token('close', '', name));
  }
}
