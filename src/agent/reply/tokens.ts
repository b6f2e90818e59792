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
  /** What Mistral, Llama, Gemma and other models write before a call. */
  | 'callMark'
  /** What Gemma writes on both sides of a string. */
  | 'quote'
  /** A mark in the header of a message of gpt-oss. */
  | 'header'
  /** The mark that ends such a header. */
  | 'message'
  /** What a model writes at the end of its turn, or of a message. */
  | 'turnEnd'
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

/** The special tokens of a model's vocabulary: `<|name|>`, `<|name>` and `<name|>`. */
const SPECIAL = String.raw`<[|｜][\w"▁]{1,32}[|｜]?>|<\w{1,32}\|>`;
const SPECIAL_START = String.raw`<[|｜][\w"▁]{0,32}[|｜]?|<\w{1,32}\|`;

/** Each kind of mark, the name of the tag that it stands for, and its spellings. */
const KINDS_OF_MARK: [kind: TokenKind, name: string, spellings: string][] = [
  ['cdata', '', '<![CDATA['],
  ['cdataEnd', '', ']]>'],
  ['open', 'think', '[THINK] <|channel>'],
  ['close', 'think', '[/THINK] <channel|>'],
  ['open', 'tool_response', '[TOOL_RESULTS] <|tool_response> <start_function_response>'],
  ['callMark', '', '[TOOL_CALLS] <|python_tag|> <|python_start|> <|tool_call> <start_function_call>'],
  ['callMark', '', '<|tool_call|> <|tool_call_start|> <|tool_calls_section_begin|> <｜tool▁calls▁begin｜>'],
  ['close', 'tool_call', '<|python_end|> <tool_call|> <end_function_call> <|tool_call_end|>'],
  ['quote', '', '<|"|> <escape>'],
  ['header', '', '<|start|> <|channel|> <|constrain|>'],
  ['message', '', '<|message|>'],
  ['turnEnd', '', '<|end|> <|call|> <|return|> <|im_end|> <|endoftext|> <turn|> <end_of_turn>'],
  ['turnEnd', '', '<|eot_id|> <|eom_id|> <|eot|> <|eom|>'],
  ['bracket', '', '{ ['],
  ['backtick', '', '`'],
];
const MARKS = new Map(
  KINDS_OF_MARK.flatMap(([kind, name, spellings]) =>
    spellings.split(' ').map((raw) => [raw, token(kind, raw, name)] as const),
  ),
);
/** The marks that neither TAG nor SPECIAL finds. */
const LITERALS = [...MARKS.keys()].filter((mark) => !/^<.*>$/.test(mark));

const literal = (text: string): string => text.replace(/[[\]{|]/g, '\\$&');
const startsOf = (mark: string): string[] => [...mark].slice(1).map((_, index) => mark.slice(0, index + 1));

const WHOLE = [TAG, SPECIAL, FENCE, ...LITERALS.map(literal)].join('|');
const UNFINISHED = [TAG_START, SPECIAL_START, FENCE, '[`~]{1,2}', ...LITERALS.flatMap(startsOf).map(literal)];

const MAY_HOLD_TOKEN = /[<`~{[\]]/;
// In both, the first group is an unfinished token at the very end, and the others are those of TAG.
const WHILE_STREAMING = new RegExp(`(${UNFINISHED.join('|')})$|${WHOLE}`, 'g');
const AT_THE_END = new RegExp(
  `(</?[a-zA-Z_]${WORD}(?:=${WORD})?${GAP}|</?|${SPECIAL_START}|\\[TOOL_[A-Z]*)$|${WHOLE}`,
  'g',
);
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
    const mark = MARKS.get(raw);
    if (mark || tag === undefined) {
      this.#emit(mark ?? token(raw.startsWith('<') ? 'text' : 'fence', raw));
      return;
    }
    const name = tag.toLowerCase();
    this.#emit(token(closing ? 'close' : 'open', raw, name, attributes && LABEL.exec(attributes)?.[1]));
    if (!closing && raw.endsWith('/>')) this.#emit(token('close', '', name));
  }
}
