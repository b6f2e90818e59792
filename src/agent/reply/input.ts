/** Turns an input as it was written into the value that its tool takes. */

import { isObject, type Json } from '../../definitions/json.ts';
import { isNumeric } from '../../definitions/numbers.ts';
import { reason } from '../../definitions/reason.ts';
import type { JsonSchema } from '../../definitions/values.ts';
import { Shape } from '../shape.ts';
import { coerce, fromFields } from './coerce.ts';
import { parseLooseJson, unfence } from './loose-json.ts';
import type { Fault, WrittenInput } from './reading.ts';
import { cdataOf, readXmlFields, xmlText } from './xml-fields.ts';

type Read = { input: Json } | Fault;

const NEEDS_TEXT: Fault = { fault: reason('replies.needsText') };
const NEEDS_OBJECT: Fault = { fault: reason('replies.needsObject') };
const BAD_JSON: Fault = { fault: reason('replies.badJson') };

/** Without a schema, the tool takes text. */
export function readInput(written: WrittenInput, schema: JsonSchema | undefined): Read {
  return schema ? readArguments(written, Shape.of(schema)) : readText(written);
}

function readText(written: WrittenInput): Read {
  switch (written.form) {
    case 'broken':
      return BAD_JSON;
    case 'missing':
      return NEEDS_TEXT;
    case 'text':
      return { input: (cdataOf(written.text) ?? written.text).trim() };
    case 'fields':
      return onlyText(written.fields.map(([, xml]) => xmlText(xml)));
    case 'json':
      return onlyText(isObject(written.value) ? Object.values(written.value) : [written.value]);
  }
}

/** Formats that know only named arguments wrap text in one, under whatever name. */
function onlyText([value, ...more]: Json[]): Read {
  const isText = typeof value === 'string' || isNumeric(value);
  return isText && more.length === 0 ? { input: String(value).trim() } : NEEDS_TEXT;
}

function readArguments(written: WrittenInput, shape: Shape): Read {
  switch (written.form) {
    case 'broken':
      return BAD_JSON;
    case 'missing':
      return { input: {} };
    case 'text':
      return argumentsIn(written.text, shape);
    case 'fields':
      return { input: fromFields(written.fields, shape) };
    case 'json':
      if (typeof written.value === 'string') return argumentsIn(written.value, shape);
      return isObject(written.value ?? {}) ? { input: coerce(written.value ?? {}, shape) } : NEEDS_OBJECT;
  }
}

function argumentsIn(body: string, shape: Shape): Read {
  const text = unfence((cdataOf(body) ?? body).trim());
  if (text === '' || /^(?:null|none)$/i.test(text)) return { input: {} };
  if (text.startsWith('<')) {
    const fields = readXmlFields(text);
    return fields ? { input: fromFields(fields, shape) } : { fault: reason('replies.openElement') };
  }
  if (!/^[{["]/.test(text)) return loneArgument(text, shape);
  const value = parseLooseJson(text);
  if (value === undefined) return BAD_JSON;
  if (isObject(value)) return { input: coerce(value, shape) };
  return typeof value === 'string' && value.startsWith('{')
    ? argumentsIn(value, shape)
    : loneArgument(value, shape);
}

/** A bare value is the argument, if the tool has just one that it could be. */
function loneArgument(value: Json, shape: Shape): Read {
  const { required, propertyNames } = shape;
  const [name, other] = required.length > 0 ? required : propertyNames;
  if (name === undefined || other !== undefined) return NEEDS_OBJECT;
  if (typeof value === 'string') {
    const key = /^["']?([\w-]{1,80})["']?\s{0,8}[:=]/.exec(value)?.[1];
    if (key !== undefined && propertyNames.includes(key)) return NEEDS_OBJECT;
    if (/\{\s{0,8}["']/.test(value)) return BAD_JSON;
  }
  return { input: coerce({ [name]: value }, shape) };
}
