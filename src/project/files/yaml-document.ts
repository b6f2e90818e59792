/** Parses YAML within Ensayo's limits, and keeps what people type from changing its meaning. */

import {
  Composer,
  type CST,
  type Document,
  isMap,
  isPair,
  isScalar,
  Lexer,
  type LineCounter,
  type Node,
  Parser,
  visit,
  type YAMLError,
} from 'yaml';
import { theirWords } from '../../definitions/failures.ts';
import { limits } from '../../definitions/limits.ts';
import { isLongNumber, type Numeric, readWrittenNumber } from '../../definitions/numbers.ts';
import { type Reason, type ReasonOrText, reason, sentences } from '../../definitions/reason.ts';

/** Makes the error for a fault at this offset in the text. */
export type FaultAt = (offset: number, message: ReasonOrText) => Error;

const QUOTE_IT = reason('files.quoteIt');

const ADVICE: Record<string, ReasonOrText> = {
  BLOCK_AS_IMPLICIT_KEY: reason('files.checkIndentation', { advice: QUOTE_IT }),
  BAD_SCALAR_START: QUOTE_IT,
  UNEXPECTED_TOKEN: reason('files.quoteVariable', { advice: QUOTE_IT, variable: '${NAME}' }),
  MULTILINE_IMPLICIT_KEY: reason('files.checkKey'),
  TAB_AS_INDENT: reason('files.indentWithSpaces'),
};

/** What comes with pasted text, and makes the parser complain of something else. */
const PASTED: [line: RegExp, advice: Reason][] = [
  [/^\s*```/, reason('files.markdownFence')],
  [/^\s*\/[/*]/, reason('files.foreignComment')],
  [/^ *\t/, reason('files.startsWithTab')],
  [/(?:^[ -]*|:)\u00a0/, reason('files.noBreakSpace')],
];

function adviceOn({ code, pos: [offset] }: YAMLError, text: string): ReasonOrText {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset - 1) + 1).split('\n', 1);
  // JSON may be indented with tabs.
  const isJson = /^\s*[[{]/.test(text);
  const pasted = PASTED.find(([pattern]) => pattern.test(isJson ? line.replace(/^[ \t]+/, '') : line));
  return pasted?.[1] ?? ADVICE[code] ?? '';
}

/** With `isPattern`, the whole text is a pattern, as in a table's cell. */
export function parseYaml(
  text: string,
  lines: LineCounter,
  faultAt: FaultAt,
  isPattern: boolean,
): Document.Parsed | undefined {
  // The library's own check for repeated keys takes quadratic time.
  const composer = new Composer({ merge: true, uniqueKeys: false, stringKeys: false });
  const [document, second] = [...composer.compose(tokensOf(text, lines, faultAt))];
  if (!document) return undefined;
  const [error] = [...document.errors, ...document.warnings];
  if (error)
    throw faultAt(
      error.pos[0],
      sentences(reason('files.notYaml', { cause: theirWords(error.message) }), adviceOn(error, text)),
    );
  if (second?.contents && !(isScalar(second.contents) && second.contents.value === null)) {
    throw faultAt(second.range[0], reason('files.secondDocument'));
  }
  const faultIn = ({ range }: Node, message: Reason): Error => faultAt(range?.[0] ?? 0, message);
  const anchors = new Set<string | undefined>();
  visit(document, {
    Alias(_, alias) {
      if (!anchors.has(alias.source)) throw faultIn(alias, reason('files.noAnchor', { name: alias.source }));
    },
    Seq(_, { anchor }) {
      anchors.add(anchor);
    },
    Map(_, { items, flow, anchor }) {
      anchors.add(anchor);
      const seen = new Set<string>();
      for (const { key, value } of items) {
        if (!isScalar(key)) continue;
        const name = String(key.source);
        if (seen.has(name)) throw faultIn(key, reason('files.keyTwice', { name }));
        seen.add(name);
        if (flow && value === null) {
          throw faultIn(key, reason('files.keyWithoutValue', { name }));
        }
      }
    },
    Scalar(role, node, ancestors) {
      anchors.add(node.anchor);
      if (node.type === 'PLAIN' && /^\d/.test(node.comment ?? '') && text.startsWith(' #', node.range?.[1])) {
        throw faultIn(node, reason('files.hashDropsText'));
      }
      const { value, source = '' } = node;
      if (typeof value !== 'number' && typeof value !== 'boolean') return;
      if (role !== 'key' && /^[+-]?\.(?:inf|nan)$/i.test(source))
        throw faultIn(node, reason('definitions.notFinite', { number: source }));
      const exact = typeof value === 'number' ? exactValue(value, source, role === 'key') : value;
      // Only the tool's schema can tell whether 1.10 or +34600111222 is a number there, so its spelling is kept.
      const keepsSpelling = source !== String(exact) && (isPattern || ancestors.some(startsPattern));
      node.value = keepsSpelling ? source : exact;
    },
  });
  return document;
}

const hasKey = (pair: unknown, ...keys: string[]): boolean =>
  isPair(pair) && isScalar(pair.key) && keys.includes(String(pair.key.value));

/** Whether this is a check's `with` or a rule's `when`. */
function startsPattern(node: unknown, index: number, ancestors: readonly unknown[]): boolean {
  const map = ancestors[index - 1];
  if (!isMap(map)) return false;
  if (hasKey(node, 'with')) return map.items.some((pair) => hasKey(pair, 'called', 'notCalled'));
  const isUnderRules = [2, 3].some((up) => hasKey(ancestors[index - up], 'rules'));
  return (
    hasKey(node, 'when') && isUnderRules && map.items.some((pair) => hasKey(pair, 'text', 'json', 'error'))
  );
}

/** The library's own `number` may have lost digits. */
function exactValue(number: number, source: string, isKey: boolean): Numeric | string {
  // 0042 is an id or a postcode, and a long 0x… is an address or a hash.
  if (/^0\d+$/.test(source) || (/^0[xo]/.test(source) && !Number.isSafeInteger(number))) return source;
  const exact = readWrittenNumber(source);
  if (!isLongNumber(exact)) return number;
  return isKey ? source : exact;
}

/** Stops at the nesting limit, before the rest of the text is read. */
function* tokensOf(text: string, lines: LineCounter, faultAt: FaultAt): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the value that is being read.
    if (parser.stack.length > limits.nesting + 2) {
      throw faultAt(parser.offset, reason('files.tooDeep', { levels: limits.nesting }));
    }
  }
  yield* parser.end();
}
