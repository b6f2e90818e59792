/** What a reply has said so far, outside its reasoning, and what that comes to. */
import { AnswerText } from './answer.ts';
import {
  type AnswerStream,
  CUT_OFF,
  EMPTY,
  type Fault,
  type Meaning,
  type WrittenCall,
  type WrittenCalls,
} from './reading.ts';
import type { Token } from './tokens.ts';

const NOT_STRICT: Fault = { fault: 'Your reply was not in the required tags.' };
const MAY_BE_EXAMPLE: Fault = {
  fault: 'Your call stood among other text, so it may be only an example. To make it, write it alone.',
};
const CALL_AFTER_ANSWER: Fault = { fault: 'You gave a final answer and then called a tool. Do one of them.' };
const INVENTED: Fault = { fault: 'You wrote an observation yourself. Call a tool, and wait for its result.' };
const INVENTED_IN_PROSE = /^[ \t*]{0,8}(?:observation[ *]{0,4}:|<(?:result|output|response)>)/im;

export class Draft {
  hasProse = false;
  /** Prose has followed the last call or the answer. */
  proseFollows = false;
  /** Where the last thing that counts ends. */
  length = 0;
  /** An observation that the model made up has begun. Nothing after it counts. */
  invented = false;
  readonly #strict: boolean;
  readonly #prose: AnswerText;
  /** The last characters of the prose. */
  #tail = '';
  /** Nothing but code marks and separators has followed the last list of calls. */
  #afterCalls = false;
  /** The model wrote a list of no calls. */
  #declined = false;
  #calls: WrittenCall[] = [];
  /** A call so far had no input. */
  #lacksInput = false;
  #lostCloser: string | undefined;
  #answer: string | undefined;
  #fault: Fault | undefined;
  #answerFollowedCalls = false;
  #expectsCall = false;
  #proseSinceCall = '';
  /** The mark that opened the code fence in which the text now stands. */
  #fence = '';
  #lastWasCodeMark = false;
  #codeMarkBeforeCall = false;
  #inBackticks = false;
  /** A call was written as code, or as bare JSON. Prose after it would make it look like an example. */
  #quotedCall = false;
  #bareJsonAfterProse = false;

  /** Prose goes to `stream` for as long as it may be the answer. */
  constructor(strict: boolean, stream: AnswerStream | undefined) {
    this.#strict = strict;
    this.#prose = new AnswerText(
      stream && { ...stream, write: (text) => this.awaitsAnswer && stream.write(text) },
    );
  }

  /** All text that is neither a call nor an answer in tags. */
  get prose(): string {
    return this.#prose.text;
  }

  get inCode(): boolean {
    return this.inFence || this.#inBackticks;
  }

  /** The prose so far ends with a word and a space, or with an opening quote or bracket. */
  get inSentence(): boolean {
    return /(?:[^\s.!?:] |["'(])$/.test(this.#tail);
  }

  /** Whether an answer that starts here would be the reply's meaning. */
  get awaitsAnswer(): boolean {
    return this.#calls.length === 0 && this.#answer === undefined && !this.#fault;
  }

  get hasCalls(): boolean {
    return this.#calls.length > 0;
  }

  /** The tool of the call that has just ended. Undefined if an input here could belong to an earlier one. */
  get repeatableTool(): string | undefined {
    return this.#afterCalls && !this.#lacksInput ? this.#calls.at(-1)?.tool : undefined;
  }

  get inFence(): boolean {
    return this.#fence !== '';
  }

  fail(fault: Fault): void {
    if (!this.#answerFollowedCalls) this.#fault ??= fault;
  }

  /** A tag that wraps calls was opened, so the reply is no prose answer. */
  expectCall(): void {
    this.#expectsCall = true;
  }

  addProse({ kind, raw }: Pick<Token, 'kind' | 'raw'>): void {
    this.#tail = (this.#tail + raw.slice(-2)).slice(-2);
    if (kind === 'fence' || kind === 'backtick') {
      // A mark that opens code may turn out to belong to a call.
      if (!this.inCode) this.#prose.hold(raw);
      else if (!this.#afterCalls) this.#prose.add(raw);
      this.#addCodeMark(kind, raw);
      return;
    }
    if (raw.includes('\n')) this.#inBackticks = false;
    if (this.hasCalls) this.#proseSinceCall += raw;
    this.#prose.add(this.#afterCalls ? raw.replace(/^[\s;,]+/, (gap) => gap.replace(/[;,]/g, '')) : raw);
    if (!/[^\s;,]/.test(raw)) return;
    this.#afterCalls = false;
    this.hasProse = true;
    this.proseFollows = this.length > 0;
    this.#lastWasCodeMark = false;
    if (this.#quotedCall) this.fail(MAY_BE_EXAMPLE);
  }

  #addCodeMark(kind: 'fence' | 'backtick', raw: string): void {
    if (kind === 'backtick') this.#inBackticks = !this.#inBackticks;
    else if (!this.inFence) this.#fence = raw.replace(/[^`~]/g, '');
    else if (raw.startsWith(this.#fence)) this.#fence = '';
    // Marks right on both sides quote a call, however the marks before them pair up.
    this.#quotedCall ||= this.#codeMarkBeforeCall && !this.proseFollows;
    this.#lastWasCodeMark = true;
  }

  addCalls(written: WrittenCalls | Fault, form: 'protocol' | 'dialect' | 'bare', end: number): void {
    this.invented ||= INVENTED_IN_PROSE.test(this.#proseSinceCall);
    this.#proseSinceCall = '';
    this.proseFollows = false;
    this.#afterCalls = true;
    this.#tail = '';
    this.#prose.dropMarks();
    if (this.invented || this.#answerFollowedCalls) return;
    if ('fault' in written) this.fail(written);
    else if (this.#strict && (form !== 'protocol' || written.isVariant)) this.fail(NOT_STRICT);
    else if (written.calls.length === 0) this.#declined = true;
    else if (this.#answer !== undefined) this.fail(CALL_AFTER_ANSWER);
    else {
      for (const call of written.calls) this.#calls.push(call);
      this.#lacksInput ||= written.calls.some(({ input }) => input.form === 'missing');
      this.#lostCloser = written.lostCloser;
      const isMarkupInProse = written.mayBeMarkup === true && this.hasProse;
      this.#quotedCall ||= this.inCode || form === 'bare' || isMarkupInProse;
      this.#codeMarkBeforeCall = this.#lastWasCodeMark;
      this.#bareJsonAfterProse ||= form === 'bare' && this.hasProse;
      this.length = end;
    }
  }

  addAnswer(written: { answer: string } | Fault, end: number): void {
    if (this.hasCalls) {
      if (this.#quotedCall) this.fail(MAY_BE_EXAMPLE);
      this.#answerFollowedCalls = true;
    } else if (this.#answer === undefined) {
      if ('fault' in written) this.fail(written);
      else this.#answer = written.answer;
      this.length = end;
    }
  }

  /** A closing tag or fence that belongs to the call just before it. */
  extend(end: number): void {
    if (!this.hasCalls || this.#answerFollowedCalls || this.invented || this.proseFollows) return;
    this.length = end;
    this.#lostCloser = undefined;
  }

  meaning(cutOff: boolean): Meaning {
    if (this.#fault) return this.#fault;
    if (this.#bareJsonAfterProse) return MAY_BE_EXAMPLE;
    if (this.hasCalls) return { calls: this.#calls, lostCloser: this.#lostCloser };
    if (this.#answer !== undefined) return this.#answer === '' ? EMPTY : { answer: this.#answer };
    if (this.invented) return INVENTED;
    if (cutOff) return CUT_OFF;
    this.#prose.release();
    if (this.prose === '') return this.#declined ? { calls: [] } : EMPTY;
    return this.#strict || this.#expectsCall ? NOT_STRICT : { answer: this.prose };
  }
}
