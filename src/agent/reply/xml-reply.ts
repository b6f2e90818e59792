/** Reads a reply of the XML protocol. What is certain is honoured; anything else runs nothing. */
import { readAnswer } from './answer.ts';
import { readBareJson } from './body.ts';
import {
  type Cursor,
  closes,
  closesReasoning,
  isEnd,
  isTornFrom,
  opens,
  opensObservation,
  opensReasoning,
  type Parser,
  readCdata,
  readReasoning,
} from './cursor.ts';
import { closesWrapper, dialectOf } from './dialects.ts';
import { Draft } from './draft.ts';
import { bareCalls } from './json-calls.ts';
import {
  type AnswerStream,
  CUT_OFF,
  type Fault,
  INSIDE_STRING,
  type Reading,
  STILL_REASONING,
} from './reading.ts';
import type { Token } from './tokens.ts';
import { readXmlCall } from './xml-call.ts';

export interface XmlReplyOptions {
  isTool(name: string): boolean;
  strictFormat: boolean;
  startsInReasoning: boolean;
  stream: AnswerStream;
}

const NO_TOOL_NAME: Fault = { fault: 'Every <tool_input> needs its own <tool> right before it.' };
const OPENERS = ['<tool_input>', '<tool_call>', '<function_calls>', '<invoke', '<final_answer>'];

export function* readXmlReply(cursor: Cursor, options: XmlReplyOptions): Parser<Reading> {
  let draft = new Draft(options.strictFormat);
  let thought = '';
  let reasoningSeen = false;

  function* skipReasoning(opener?: Token): Parser<void> {
    const { text, last } = yield* readReasoning(opener);
    thought += text;
    reasoningSeen = true;
    if (isEnd(last) && draft.awaitsAnswer) draft.fail(cursor.cutOff ? CUT_OFF : STILL_REASONING);
  }

  if (options.startsInReasoning) yield* skipReasoning();
  for (let next = yield; !isEnd(next); next = yield) {
    if (opensObservation(next)) {
      cursor.unread(next);
      draft.invented = true;
      break;
    }
    if (opensReasoning(next)) yield* skipReasoning(next);
    else if (closesReasoning(next) || closes(next, 'thinking')) {
      thought += draft.prose;
      reasoningSeen = true;
      draft = new Draft(options.strictFormat);
      options.stream.retract();
    } else {
      cursor.mayBeReasoning = !reasoningSeen && draft.hasProse;
      yield* readPart(cursor, next, draft, options);
      cursor.rewind();
    }
  }

  const meaning = draft.meaning(cursor.cutOff);
  const proseIsAnswer = 'answer' in meaning && draft.length === 0;
  return {
    meaning,
    thought: (proseIsAnswer ? thought : thought + draft.prose).trim(),
    length: 'calls' in meaning ? draft.length : cursor.position,
    readLength: cursor.position,
  };
}

/** Reads the call, answer or piece of prose that starts with `next`. */
function* readPart(cursor: Cursor, next: Token, draft: Draft, options: XmlReplyOptions): Parser<void> {
  if (opens(next, 'final_answer')) {
    const stream = draft.awaitsAnswer ? options.stream : undefined;
    draft.addAnswer(yield* readAnswer(cursor, stream, draft.inFence), cursor.position);
    return;
  }
  if (opens(next, 'tool')) {
    draft.addCalls(yield* readXmlCall(cursor, next), 'protocol', cursor.position);
    return;
  }
  const dialect = dialectOf(next, options.isTool);
  if (dialect) {
    const written = yield* dialect(cursor, next);
    if (written) draft.addCalls(written, 'dialect', cursor.position);
    else draft.expectCall();
  } else if (next.kind === 'bracket') {
    cursor.unread(next);
    yield* readJsonInProse(cursor, draft, options);
  } else if (next.kind === 'cdata') {
    draft.addProse({ kind: 'text', raw: next.raw + (yield* readCdata()).raw });
  } else readLoneToken(cursor, next, draft);
}

function* readJsonInProse(cursor: Cursor, draft: Draft, { isTool }: XmlReplyOptions): Parser<void> {
  const { text, json } = yield* readBareJson(cursor);
  const written = bareCalls(text, isTool);
  if (written) draft.addCalls(cursor.cutOff && !json.complete ? CUT_OFF : written, 'bare', cursor.position);
  else if (json.inString && /<\/?(?:tool|final_answer|think)/i.test(text)) draft.fail(INSIDE_STRING);
  else draft.addProse({ kind: 'text', raw: text });
}

/** Deals with a token that opens nothing: prose, or a tag that is out of place. */
function readLoneToken(cursor: Cursor, next: Token, draft: Draft): void {
  const closesNothing = { fault: `Your ${next.raw} closes nothing.` };
  if (next.kind === 'torn') {
    readTornTag(cursor, next, draft);
  } else if (closes(next, 'final_answer')) {
    // After an answer and more prose, the earlier closing tag may have been a word of the answer.
    if (draft.proseFollows && !draft.hasCalls) draft.fail(closesNothing);
  } else if (opens(next, 'tool_input')) {
    draft.fail(NO_TOOL_NAME);
  } else if (closes(next, 'tool') || closes(next, 'tool_input') || closesWrapper(next)) {
    if (!draft.hasCalls || draft.proseFollows) draft.fail(closesNothing);
    draft.extend(cursor.position);
  } else {
    if (next.kind === 'fence') draft.extend(cursor.position);
    draft.addProse(next);
  }
}

function readTornTag(cursor: Cursor, next: Token, draft: Draft): void {
  const isFrom = (tag: string): boolean => isTornFrom(next, tag) && (next.raw.length > 1 || draft.hasCalls);
  const isDiscarded = draft.hasCalls && (isFrom('<observation>') || isFrom('<final_answer>'));
  if (isDiscarded || isFrom('</final_answer>')) return;
  if (OPENERS.some(isFrom) || next.raw.startsWith('<function=')) {
    draft.fail(cursor.cutOff ? CUT_OFF : { fault: 'Your reply ended in the middle of a tag.' });
  } else draft.addProse(next);
}
