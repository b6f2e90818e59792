/** The protocol's own form of a call: `<tool>name</tool><tool_input>…</tool_input>`. */
import { reason } from '../../definitions/reason.ts';
import { type Body, readBody } from './body.ts';
import { type Cursor, closes, isEnd, lookAhead, opens, type Parser, readUntil } from './cursor.ts';
import { announcedCalls } from './json-calls.ts';
import { CUT_OFF, type Fault, notClosed, type WrittenCalls } from './reading.ts';
import type { Token } from './tokens.ts';

const INPUT_TAGS = new Set(['tool_input', 'input', 'arguments', 'parameters', 'args']);
const MAY_FOLLOW_NAME = new Set(['tool', 'final_answer', 'observation']);

export const isTag = (next: Token): boolean => next.kind === 'open' || next.kind === 'close';

/** A call to `tool` whose input is `body`, the inside of the element `tag`. */
export function callWith(tool: string, body: Body | Fault, tag: string): WrittenCalls | Fault {
  if ('fault' in body) return body;
  const { text, closed } = body;
  const input = closed || text !== '' ? { form: 'text' as const, text } : { form: 'missing' as const };
  return { calls: [{ tool, input }], lostCloser: closed ? undefined : `</${tag}>` };
}

const variant = (written: WrittenCalls | Fault): WrittenCalls | Fault =>
  'fault' in written ? written : { ...written, isVariant: true };

/** Reads what follows `<tool>`. */
export function* readXmlCall(cursor: Cursor, opener: Token): Parser<WrittenCalls | Fault> {
  const { next: first } = yield* lookAhead(cursor);
  if (opener.label !== undefined && !opens(first, 'tool_input')) {
    return variant(callWith(opener.label, yield* readBody(cursor, 'tool'), 'tool'));
  }
  if (first.kind === 'bracket') {
    const body = yield* readBody(cursor, 'tool');
    return 'fault' in body ? body : variant(announcedCalls(body.text));
  }
  const { text, last } = yield* readUntil(isTag);
  if (!closes(last, 'tool')) {
    cursor.unread(last);
    if (!opens(last, 'tool_input')) {
      return cursor.cutOff && isEnd(last)
        ? CUT_OFF
        : { ...notClosed('tool'), mayBeMention: /\w\s+\w/.test(text) };
    }
  }
  const written = yield* readInputOf(cursor, opener.label ?? text.trim());
  return opener.label === undefined ? written : variant(written);
}

/** Reads what follows a `<tool_input>` that stands right after another: one more call to the same tool. */
export function* readFurtherInput(cursor: Cursor, tool: string): Parser<WrittenCalls | Fault> {
  return variant(callWith(tool, yield* readBody(cursor, 'tool_input'), 'tool_input'));
}

function* readInputOf(cursor: Cursor, tool: string): Parser<WrittenCalls | Fault> {
  const { space, next } = yield* lookAhead(cursor);
  if (next.kind === 'open' && INPUT_TAGS.has(next.name)) {
    yield;
    const written = callWith(tool, yield* readBody(cursor, next.name), next.name);
    return next.name === 'tool_input' ? written : variant(written);
  }
  if (cursor.cutOff && (isEnd(next) || next.kind === 'torn')) return CUT_OFF;
  // What follows may be its input in the wrong place, or a sentence that only mentions the tool.
  const isUncertain =
    next.kind === 'bracket' ||
    (next.kind === 'open' && !MAY_FOLLOW_NAME.has(next.name)) ||
    (next.kind === 'fence' && next.raw.length > 3) ||
    (next.kind === 'text' && !space.includes('\n'));
  if (isUncertain) return { fault: reason('replies.inputMisplaced'), mayBeMention: next.kind === 'text' };
  return { calls: [{ tool, input: { form: 'missing' } }] };
}
