/** Reads a reply of the XML protocol. What is certain is honoured; anything else runs nothing. */
import { readAnswer } from './answer.ts';
import { INSIDE_STRING, readBareJson } from './body.ts';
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
  readUntil,
} from './cursor.ts';
import { closesWrapper, dialectOf } from './dialects.ts';
import { Draft } from './draft.ts';
import { bareCalls } from './json-calls.ts';
import { type AnswerStream, CUT_OFF, type Fault, type Reading, STILL_REASONING } from './reading.ts';
import type { Token } from './tokens.ts';
import { readXmlCall } from './xml-call.ts';

export interface XmlReplyOptions {
  isTool(name: string): boolean;
  strictFormat: boolean;
  startsInReasoning: boolean;
  stream: AnswerStream;
}

const NO_TOOL_NAME: Fault = { fault: 'Your input had no <tool>name</tool> right before it.' };
const CALL_OPENERS = ['<tool_input>', '<tool_call>', '<function_calls>', '<invoke'];

export function* readXmlReply(cursor: Cursor, options: XmlReplyOptions): Parser<Reading> {
  let draft = new Draft(options.strictFormat);
  let thought = '';
  let reasoningSeen = false;

  function* readReasoning(): Parser<void> {
    const { text, last } = yield* readUntil(closesReasoning);
    thought += text;
    reasoningSeen = true;
    if (isEnd(last) && draft.awaitsAnswer) draft.fail(cursor.cutOff ? CUT_OFF : STILL_REASONING);
  }

  if (options.startsInReasoning) yield* readReasoning();
  for (let next = yield; !isEnd(next); next = yield) {
    if (opensObservation(next)) {
      cursor.unread(next);
      draft.invented = true;
      break;
    }
    if (opensReasoning(next)) yield* readReasoning();
    else if (closesReasoning(next)) {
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
  };
}

/** Reads the call, answer or piece of prose that starts with `next`. */
function* readPart(cursor: Cursor, next: Token, draft: Draft, options: XmlReplyOptions): Parser<void> {
  if (opens(next, 'final_answer')) {
    draft.addAnswer(
      yield* readAnswer(cursor, draft.awaitsAnswer ? options.stream : undefined),
      cursor.position,
    );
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
  if (closes(next, 'final_answer') || (next.raw.length > 1 && isTornFrom(next, '</final_answer>'))) return;
  if (isTornFrom(next, '<observation>') && draft.hasCalls) return;
  if (next.raw.length > 1 && CALL_OPENERS.some((tag) => isTornFrom(next, tag))) {
    draft.fail(cursor.cutOff ? CUT_OFF : { fault: 'Your reply ended in the middle of a tag.' });
  } else if (opens(next, 'tool_input')) {
    draft.fail(NO_TOOL_NAME);
  } else if (closes(next, 'tool') || closes(next, 'tool_input') || closesWrapper(next)) {
    if (!draft.hasCalls || draft.proseFollowsCall) draft.fail({ fault: `Your ${next.raw} closes nothing.` });
    draft.extend(cursor.position);
  } else {
    if (next.kind === 'fence') draft.extend(cursor.position);
    draft.addProse(next);
  }
}
