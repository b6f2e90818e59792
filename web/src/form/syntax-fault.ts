import { type JSONVisitor, type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { type Phrase, t } from '../words/t.ts';

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, Phrase>> = {
  CommaExpected: 'A comma is missing.',
  ColonExpected: 'A colon is missing.',
  CloseBraceExpected: 'A closing brace is missing.',
  CloseBracketExpected: 'A closing bracket is missing.',
  UnexpectedEndOfString: 'A closing quotation mark is missing.',
  PropertyNameExpected: 'A name is missing, or a comma is left over.',
  ValueExpected: 'A value is missing, or a comma is left over.',
  InvalidSymbol: 'Put names and texts between straight double quotes.',
};

/** Where text fails to be JSON, and why. A browser's own message is in English, and may give no place. */
export function syntaxFault(text: string): string {
  const found: { code: ParseErrorCode; line: number; column: number }[] = [];
  const onError: JSONVisitor['onError'] = (code, _offset, _length, line, column) =>
    found.push({ code, line: line + 1, column: column + 1 });
  visit(text, { onError }, { disallowComments: true });
  const [{ code, line = 1, column = 1 } = {}] = found;
  const cause = code && CAUSES[printParseErrorCode(code)];
  return `${t('This is not valid JSON: see line {{line}}, column {{column}}.', { line, column })} ${cause ? t(cause) : ''}`.trim();
}
