/** Reads the text of a reply, on either protocol. What is certain is honoured; anything else runs nothing. */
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
  readUntil,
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
  type WrittenCalls,
} from './reading.ts';
import type { Token } from './tokens.ts';
import { readFurtherInput, readXmlCall } from './xml-call.ts';

export interface ReplyOptions {
  isTool(name: string): boolean;
  strictFormat: boolean;
  startsInReasoning: boolean;
  stream: AnswerStream;
}

const NO_TOOL_NAME: Fault = { fault: 'Every <tool_input> needs its own <tool> right before it.' };
const OPENERS = ['<tool_input>', '<tool_call>', '<function_calls>', '<invoke', '<final_answer>'];

export const readXmlReply = (cursor: Cursor, options: ReplyOptions): Parser<Reading> =>
  new ReplyReader(cursor, options, false).read();

export const readNativeReply = (cursor: Cursor, options: ReplyOptions): Parser<Reading> =>
  new ReplyReader(cursor, { ...options, strictFormat: false }, true).read();

class ReplyReader {
  readonly #cursor: Cursor;
  readonly #options: ReplyOptions;
  /** Answers are expected in prose, so prose streams, and a tag that it only mentions is part of it. */
  readonly #isNative: boolean;
  #draft: Draft;
  #thought = '';
  /** The reasoning with its tags, which some models want to see again. */
  #reasoningAsWritten = '';
  #reasoningSeen = false;

  constructor(cursor: Cursor, options: ReplyOptions, isNative: boolean) {
    this.#cursor = cursor;
    this.#options = options;
    this.#isNative = isNative;
    this.#draft = this.#newDraft();
  }

  #newDraft(): Draft {
    const { strictFormat, stream } = this.#options;
    return new Draft(strictFormat, this.#isNative ? stream : undefined);
  }

  *read(): Parser<Reading> {
    const cursor = this.#cursor;
    if (this.#options.startsInReasoning) yield* this.#readReasoning();
    for (let next = yield; !isEnd(next); next = yield) {
      cursor.startPart();
      if (opensObservation(next) && (this.#draft.hasCalls || !this.#isMentioned)) {
        cursor.unread(next);
        this.#draft.invented = true;
        break;
      }
      if (opensReasoning(next)) yield* this.#readReasoning(next);
      else if (closesReasoning(next) || closes(next, 'thinking')) this.#closeReasoning(next);
      else {
        cursor.mayBeReasoning = !this.#reasoningSeen && this.#draft.hasProse;
        yield* this.#readPart(next);
        cursor.rewind();
      }
    }
    const readLength = cursor.position;
    // The provider's own calls may still come.
    if (this.#isNative && !this.#draft.hasCalls) yield* readUntil(isEnd);
    return this.#reading(readLength);
  }

  #reading(readLength: number): Reading {
    const draft = this.#draft;
    const meaning = draft.meaning(this.#cursor.cutOff);
    const proseIsAnswer = 'answer' in meaning && draft.length === 0;
    return {
      meaning,
      thought: (proseIsAnswer ? this.#thought : this.#thought + draft.prose).trim(),
      withoutCalls: this.#reasoningAsWritten + ('answer' in meaning ? meaning.answer : draft.prose),
      length: 'calls' in meaning && draft.hasCalls ? draft.length : readLength,
      readLength,
    };
  }

  /** Whether a tag that stands here may be a word of the answer. */
  get #isMentioned(): boolean {
    return this.#isNative && (this.#draft.inCode || this.#draft.inSentence);
  }

  /** Takes what has been read of this part for prose. Refuses if a call may begin inside it. */
  #keepAsProse(): boolean {
    const tokens = this.#cursor.part;
    const opensCall = (next: Token): boolean =>
      opens(next, 'tool') || !!dialectOf(next, this.#options.isTool);
    if (tokens.slice(1).some(opensCall)) return false;
    for (const next of tokens) this.#draft.addProse(next);
    return true;
  }

  *#readReasoning(opener?: Token): Parser<void> {
    const isMentioned = this.#isMentioned;
    const { text, last } = yield* readReasoning(opener);
    this.#reasoningSeen = true;
    if (isMentioned && this.#keepAsProse()) return;
    this.#thought += text;
    this.#reasoningAsWritten += (opener?.raw ?? '') + text + last.raw;
    if (isEnd(last) && this.#draft.awaitsAnswer) {
      this.#draft.fail(this.#cursor.cutOff ? CUT_OFF : STILL_REASONING);
    }
  }

  /** All that stands before a closing tag with no opening one was reasoning. */
  #closeReasoning(closer: Token): void {
    if (this.#reasoningSeen && this.#isMentioned && !this.#draft.hasCalls) {
      this.#draft.addProse(closer);
      return;
    }
    this.#thought += this.#draft.prose;
    this.#reasoningAsWritten += this.#draft.prose + closer.raw;
    this.#reasoningSeen = true;
    this.#draft = this.#newDraft();
    this.#options.stream.retract();
  }

  /** Reads the call, answer or piece of prose that starts with `next`. */
  *#readPart(next: Token): Parser<void> {
    const [cursor, draft] = [this.#cursor, this.#draft];
    const dialect = dialectOf(next, this.#options.isTool);
    if (opens(next, 'final_answer')) {
      const stream = draft.awaitsAnswer ? this.#options.stream : undefined;
      stream?.retract();
      draft.addAnswer(yield* readAnswer(cursor, stream, draft.inFence), cursor.position);
    } else if (opens(next, 'tool')) {
      this.#addCalls(yield* readXmlCall(cursor, next), 'protocol');
    } else if (opens(next, 'tool_input') && draft.repeatableTool !== undefined) {
      this.#addCalls(yield* readFurtherInput(cursor, draft.repeatableTool), 'protocol');
    } else if (dialect) {
      const written = yield* dialect(cursor, next);
      if (written) this.#addCalls(written, 'dialect');
      else draft.expectCall();
    } else if (next.kind === 'bracket') {
      cursor.unread(next);
      yield* this.#readJsonInProse();
    } else if (next.kind === 'cdata') {
      draft.addProse({ kind: 'text', raw: next.raw + (yield* readCdata()).raw });
    } else this.#readLoneToken(next);
  }

  #addCalls(written: WrittenCalls | Fault, form: 'protocol' | 'dialect'): void {
    const isMention = 'fault' in written && written.mayBeMention && this.#isMentioned;
    if (isMention && !this.#cursor.inDoubt && this.#keepAsProse()) return;
    this.#draft.addCalls(written, form, this.#cursor.position);
  }

  *#readJsonInProse(): Parser<void> {
    const [cursor, draft] = [this.#cursor, this.#draft];
    const { text, json } = yield* readBareJson(cursor);
    const written = bareCalls(text, this.#options.isTool);
    if (written) draft.addCalls(cursor.cutOff && !json.complete ? CUT_OFF : written, 'bare', cursor.position);
    else if (json.inString && /<\/?(?:tool|final_answer|think)/i.test(text)) draft.fail(INSIDE_STRING);
    else draft.addProse({ kind: 'text', raw: text });
  }

  /** Deals with a token that opens nothing: prose, or a tag that is out of place. */
  #readLoneToken(next: Token): void {
    const draft = this.#draft;
    const closesNothing = { fault: `Your ${next.raw} closes nothing.` };
    if (next.kind === 'torn') {
      this.#readTornTag(next);
    } else if (closes(next, 'final_answer')) {
      // After an answer and more prose, the earlier closing tag may have been a word of the answer.
      if (draft.proseFollows && !draft.hasCalls) draft.fail(closesNothing);
    } else if (opens(next, 'tool_input')) {
      draft.fail(NO_TOOL_NAME);
    } else if (closes(next, 'tool') || closes(next, 'tool_input') || closesWrapper(next)) {
      if (!draft.hasCalls || draft.proseFollows) draft.fail(closesNothing);
      draft.extend(this.#cursor.position);
    } else {
      if (next.kind === 'fence') draft.extend(this.#cursor.position);
      draft.addProse(next);
    }
  }

  #readTornTag(next: Token): void {
    const draft = this.#draft;
    const isFrom = (tag: string): boolean => isTornFrom(next, tag) && (next.raw.length > 1 || draft.hasCalls);
    const isDiscarded = draft.hasCalls && (isFrom('<observation>') || isFrom('<final_answer>'));
    if (isDiscarded || isFrom('</final_answer>')) return;
    if (OPENERS.some(isFrom) || next.raw.startsWith('<function=')) {
      draft.fail(this.#cursor.cutOff ? CUT_OFF : { fault: 'Your reply ended in the middle of a tag.' });
    } else draft.addProse(next);
  }
}
