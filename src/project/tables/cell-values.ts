/** Reads a cell's text as the kind of value that its column takes. A fault is a DefinitionError with no place. */

import { DefinitionError, invalid } from '../../definitions/errors.ts';
import { isObject, type Json, type JsonObject, parseJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { YamlSource } from '../files/yaml-source.ts';
import { plain } from './columns.ts';

const YES = ['true', 'yes', 'y', 'x', '1', 'on', 'si', 'verdadero'];
const NO = ['false', 'no', 'n', '0', 'off', 'falso'];

export function yesOrNo(text: string): boolean {
  if (YES.includes(plain(text))) return true;
  if (NO.includes(plain(text))) return false;
  throw invalid([], reason('tables.notYesOrNo', { text: quote(text, 60) }));
}

/** 1.000 is refused: it is one in some countries and a thousand in others. */
export function wholeNumber(text: string): number {
  const digits = text.normalize('NFKC');
  if (/^\d+(?:[.,]00?)?$/.test(digits)) return Number.parseInt(digits, 10);
  if (/^\d(?:\.\d+)?E\+0\d$/i.test(digits) && Number.isInteger(Number(digits))) return Number(digits);
  throw invalid([], reason('tables.notWholeNumber', { text: quote(text, 60) }));
}

export function names(text: string, separator = /[,;|\n]/): string[] {
  const listed = text.replace(/^\[(.*)\]$/s, '$1').split(separator);
  return listed.map((name) => name.trim().replace(/^"(.*)"$/, '$1')).filter(Boolean);
}

export function toolsListed(text: string): string[] {
  const tools = names(text, /[,;\n→]|-?>/);
  if (tools.length > 0) return tools;
  throw invalid([], reason('tables.notAToolName', { text: quote(text, 60) }));
}

/** JSON or YAML, such as `{ id: A-1 }` or `id: A-1`. Anything else is text. */
export function structured(text: string, { isPattern = false } = {}): Json {
  if (!/^(?:[{[]|[\w$]+:\s)/.test(text)) return text;
  if (/[{,:]\s*[“”]/.test(text)) throw invalid([], reason('tables.curlyQuotes'));
  try {
    return new YamlSource('', text, 1, { isPattern }).value as Json;
  } catch (error) {
    throw error instanceof DefinitionError ? invalid([], error.problems[0]?.message ?? '') : error;
  }
}

export function fixedResponse(text: string): JsonObject {
  const json = parseJson(text);
  if (Array.isArray(json) || isObject(json)) return { type: 'fixed', json };
  if (!/^\[?\s*\{/.test(text)) return { type: 'fixed', text };
  throw invalid([], reason('tables.brokenJson'));
}
