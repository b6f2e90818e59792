/** The forms of a call that models were trained on, and fall back to. */

import { writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { readBareJson, readBody, unfinishedCall } from './body.ts';
import { type Cursor, closes, isEnd, lookAhead, opens, type Parser, readUntil, readWord } from './cursor.ts';
import { announcedCalls } from './json-calls.ts';
import { JsonScanner } from './json-scanner.ts';
import { parseLooseJson } from './loose-json.ts';
import { pythonCalls } from './python-calls.ts';
import { CUT_OFF, type Fault, INSIDE_STRING, notClosed, type WrittenCalls } from './reading.ts';
import { type Token, token } from './tokens.ts';
import { callWith, isTag } from './xml-call.ts';
import type { XmlField } from './xml-fields.ts';

/** Reads what follows `opener`. Undefined when that only wraps calls, which are then read in their turn. */
export type Dialect = (cursor: Cursor, opener: Token) => Parser<WrittenCalls | Fault | undefined>;

type FieldReader = (cursor: Cursor, opener: Token) => Parser<XmlField | Fault>;

function* readValue(cursor: Cursor, name: string, tag: string): Parser<XmlField | Fault> {
  const body = yield* readBody(cursor, tag);
  if ('fault' in body) return body;
  return body.closed ? [name, body.text] : notClosed(tag);
}

/** `<parameter=city>Oslo</parameter>` or `<parameter name="city">Oslo</parameter>`. */
const readParameter: FieldReader = (cursor, opener) => readValue(cursor, opener.label ?? '', 'parameter');

/** `<arg_key>city</arg_key><arg_value>Oslo</arg_value>`. */
const readKeyAndValue: FieldReader = function* (cursor) {
  const { text: name, last } = yield* readUntil(isTag);
  const { next } = yield* lookAhead(cursor);
  if (!closes(last, 'arg_key') || !opens(next, 'arg_value')) return notClosed('arg_key');
  yield;
  return yield* readValue(cursor, name.trim(), 'arg_value');
};

/** Reads the arguments of `tool`, one element each, through the closing tag of `outer`. */
function* readFields(
  cursor: Cursor,
  tool: string,
  tags: { outer: string; field: string },
  readField: FieldReader,
): Parser<WrittenCalls | Fault> {
  const fields: XmlField[] = [];
  for (;;) {
    const { next } = yield* lookAhead(cursor);
    if (opens(next, tags.field)) {
      const field = yield* readField(cursor, yield);
      if ('fault' in field) return field;
      fields.push(field);
      continue;
    }
    if (closes(next, tags.outer)) yield;
    else if (cursor.cutOff && (isEnd(next) || next.kind === 'torn')) return CUT_OFF;
    else if (!isEnd(next) && next.kind !== 'torn' && !closes(next, 'tool_call')) return notClosed(tags.outer);
    return { calls: [{ tool, input: { form: 'fields', fields } }] };
  }
}

/** Qwen and Llama write `<function=name>`; Claude and MiniMax write `<invoke name="name">`. */
const readFunction: Dialect = function* (cursor, { name: outer, label: tool = '' }) {
  const { next } = yield* lookAhead(cursor);
  if (next.kind === 'bracket') return callWith(tool, yield* readBody(cursor, outer), outer);
  return yield* readFields(cursor, tool, { outer, field: 'parameter' }, readParameter);
};

/** Inside `<tool_call>`, Hermes writes JSON, OLMo Python and GLM a name. Other models only wrap their calls in it. */
const readToolCall: Dialect = function* (cursor, { name: outer }) {
  const { next } = yield* lookAhead(cursor);
  if (next.kind === 'open') return undefined;
  if (next.kind === 'bracket' || next.kind === 'fence') {
    const body = yield* readBody(cursor, outer);
    return 'fault' in body ? body : announcedCalls(body.text);
  }
  const name = yield* readWord(cursor);
  const { next: after } = yield* lookAhead(cursor);
  if (startsArguments(after)) return yield* readArguments(cursor, name);
  if (name === '' && closes(after, outer)) return { calls: [] };
  if (after.kind === 'text' || after.kind === 'backtick') return { ...notClosed(outer), mayBeMention: true };
  return yield* readFields(cursor, name, { outer, field: 'arg_key' }, readKeyAndValue);
};

const startsArguments = (next: Token): boolean => next.kind === 'bracket' || next.raw.startsWith('(');

/** Gemma's `{city:<|"|>Oslo<|"|>}`, in which a string holds no escapes. */
function* readGemmaArguments(cursor: Cursor, tool: string): Parser<WrittenCalls | Fault> {
  const json = new JsonScanner();
  let text = '';
  while (!json.complete) {
    const next = yield;
    let piece = next.raw;
    if (next.kind === 'quote' && !json.inString) {
      const { text: string, last } = yield* readUntil(({ raw }) => raw === next.raw);
      if (isEnd(last)) return cursor.cutOff ? CUT_OFF : INSIDE_STRING;
      piece = writeJson(string);
    } else if (isEnd(next) || (!json.inString && next.kind !== 'text' && next.kind !== 'bracket')) {
      cursor.unread(next);
      return unfinishedCall(cursor, json);
    }
    const rest = json.write(piece);
    text += piece.slice(0, piece.length - rest.length);
    if (rest !== '') cursor.unread(token('text', rest));
  }
  const value = parseLooseJson(text);
  return { calls: [{ tool, input: value === undefined ? { form: 'broken' } : { form: 'json', value } }] };
}

/** Reads the brackets that follow `name`. With no name, they hold whole calls. */
function* readArguments(cursor: Cursor, name: string): Parser<WrittenCalls | Fault> {
  if (name.startsWith('call:')) return yield* readGemmaArguments(cursor, name.slice('call:'.length));
  let written = yield* readBareJson(cursor);
  while (written.text === '[CALL_ID]' || written.text === '[ARGS]') {
    yield* lookAhead(cursor);
    if (written.text === '[CALL_ID]') yield* readWord(cursor);
    written = yield* readBareJson(cursor);
  }
  const { text, json } = written;
  if (!json.complete) return unfinishedCall(cursor, json);
  if (text.startsWith('(')) return pythonCalls(name + text);
  return name === '' ? announcedCalls(text) : callWith(name, { text, closed: true }, '');
}

/** `[TOOL_CALLS][{…}]`, `[TOOL_CALLS]name[ARGS]{…}`, `<|python_tag|>name.call(…)` and `<|tool_call>call:name{…}`. */
const readMarkedCall: Dialect = function* (cursor) {
  const { space } = yield* lookAhead(cursor);
  const name = yield* readWord(cursor);
  const { next } = yield* lookAhead(cursor);
  if (startsArguments(next)) return yield* readArguments(cursor, name);
  if (cursor.cutOff && (isEnd(next) || next.kind === 'torn')) return CUT_OFF;
  return { fault: reason('replies.unknownForm'), mayBeMention: space === ' ' };
};

/** `<get_weather>…</get_weather>`. Left open, it may be a word in a sentence, unless arguments follow. */
const readToolAsTag: Dialect = function* (cursor, { name, raw }) {
  const body = yield* readBody(cursor, name);
  if (raw.includes('=')) return { fault: reason('replies.attributes') };
  if ('text' in body && !body.closed && !/^[<{]/.test(body.text))
    return { ...notClosed(name), mayBeMention: true };
  return { ...callWith(name, body, name), mayBeMarkup: true };
};

const WRAPPER = /^(?:[\w-]+:)?(?:tool_call|toolcall|tool_calls|tool_use|function_call|function_calls)$/;

export function dialectOf(next: Token, isTool: (name: string) => boolean): Dialect | undefined {
  if (next.kind === 'callMark') return readMarkedCall;
  if (next.kind !== 'open') return undefined;
  if (next.label !== undefined && (next.name === 'function' || next.name === 'invoke')) return readFunction;
  if (WRAPPER.test(next.name)) return readToolCall;
  return isTool(next.name) ? readToolAsTag : undefined;
}

export const closesWrapper = (next: Token): boolean => next.kind === 'close' && WRAPPER.test(next.name);
