/** Collects the prose, calls and answer of a reply as they are read, and decides what the reply means. */
import { reason } from '../../definitions/reason.ts';
import { AnswerText } from './answer.ts';
import { isBlank } from './cursor.ts';
import {
  type AnswerStream,
  CUT_OFF,
  EMPTY,
  type Fault,
  MAY_BE_EXAMPLE,
  type Meaning,
  type WrittenCall,
  type WrittenCalls,
} from './reading.ts';
import type { Token } from './tokens.ts';

const NOT_STRICT: Fault = { fault: reason('replies.notStrict') };
const CALL_AFTER_ANSWER: Fault = { fault: reason('replies.callAfterAnswer') };
const INVENTED: Fault = { fault: reason('replies.inventedObservation') };
const INVENTED_IN_PROSE = /^[ \t*]{0,8}(?:observation[ *]{0,4}:|<(?:result|output|response)>)/im;

export interface Found {
  written: WrittenCalls | Fault;
  /** `json` and `python` have no tag or mark before them. */
  form: 'protocol' | 'dialect' | 'json' | 'python';
  /** Where it ends in the reply. */
  end: number;
}

export class Draft {
  hasProse = false;
  /** Prose stands before the first call. */
  proseLeads = false;
  /** Prose has followed the last call or the answer. */
  proseFollows = false;
  /** Nothing but code marks and separators has followed the last list of calls. */
  afterCalls = false;
  /** Where the last thing that counts ends. */
  length = 0;
  /** An observation that the model made up has begun. Nothing after it counts. */
  invented = false;
  inBackticks = false;
  /** The language named by the code fence in which the text now stands. */
  fenceLanguage = '';
  readonly #strict: boolean;
  readonly #prose: AnswerText;
  /** The last characters of the prose. */
  #tail = '';
  #lineIsBlank = true;
  /** The model wrote a list of no calls. */
  #declined = false;
  #calls: WrittenCall[] = [];
  /** These are prose if prose follows them, and calls if none does. */
  #lookalikes: Found[] = [];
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
  /** A call was written as code, or with no tag. Prose after it would make it look like an example. */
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

  get inFence(): boolean {
    return this.#fence !== '';
  }

  get inCode(): boolean {
    return this.inFence || this.inBackticks;
  }

  /** The prose so far ends with a word and a space, or with an opening quote or bracket. */
  get inSentence(): boolean {
    return /(?:[^\s.!?:] |["'(])$/.test(this.#tail);
  }

  get afterSentence(): boolean {
    return /[.!?:] ?$/.test(this.#tail);
  }

  /** No prose stands between here and the start of the line, of a piece of code, or the last call. */
  get atLineStart(): boolean {
    return this.#lineIsBlank || this.afterCalls;
  }

  /** Whether an answer that starts here would be the reply's meaning. */
  get awaitsAnswer(): boolean {
    return this.#calls.length === 0 && this.#answer === undefined && !this.#fault;
  }

  get hasCalls(): boolean {
    return this.#calls.length > 0;
  }

  get hasLookalike(): boolean {
    return this.#lookalikes.length > 0;
  }

  /** The tool of the call that has just ended. Undefined if an input here could belong to an earlier one. */
  get repeatableTool(): string | undefined {
    return this.afterCalls && !this.#lacksInput ? this.#calls.at(-1)?.tool : undefined;
  }

  fail(fault: Fault): void {
    if (!this.#answerFollowedCalls) this.#fault ??= fault;
  }

  /** A tag that wraps calls was opened, so the reply is not a prose answer, unless its content only looks like calls. */
  expectCall(wrapper: string): void {
    this.#expectsCall = true;
    if (this.inCode) this.hold(wrapper);
  }

  /** Takes markup that is prose only if more prose follows it. */
  hold(markup: string): void {
    this.#prose.hold(markup);
  }

  addProse({ kind, raw }: Pick<Token, 'kind' | 'raw'>): void {
    this.#tail = (this.#tail + raw.slice(-2)).slice(-2);
    if (kind === 'fence' || kind === 'backtick') {
      this.#addCodeMark(kind, raw);
      return;
    }
    const lineStart = raw.lastIndexOf('\n') + 1;
    if (lineStart > 0) this.inBackticks = false;
    this.#lineIsBlank = (lineStart > 0 || this.#lineIsBlank) && isBlank(raw.slice(lineStart));
    if (this.hasCalls) this.#proseSinceCall += raw;
    this.#prose.add(this.afterCalls ? raw.replace(/^[\s;,]+/, (gap) => gap.replace(/[;,]/g, '')) : raw);
    if (!/[^\s;,]/.test(raw)) return;
    if (this.hasLookalike) this.#expectsCall = false;
    this.#lookalikes = [];
    this.afterCalls = false;
    this.hasProse = true;
    this.proseFollows = this.length > 0;
    this.#lastWasCodeMark = false;
    if (this.#quotedCall) this.fail(MAY_BE_EXAMPLE);
  }

  #addCodeMark(kind: 'fence' | 'backtick', raw: string): void {
    // A mark that opens code may turn out to belong to a call.
    if (!this.inCode || this.hasLookalike) this.hold(raw);
    else if (!this.afterCalls) this.#prose.add(raw);
    this.#lineIsBlank = !this.inCode;
    if (kind === 'backtick') this.inBackticks = !this.inBackticks;
    else if (!this.inFence) this.#setFence(raw);
    else if (raw.startsWith(this.#fence)) this.#setFence('');
    // Backticks directly on both sides of a call quote it, however earlier backticks pair up.
    this.#quotedCall ||= this.#codeMarkBeforeCall && !this.proseFollows;
    this.#lastWasCodeMark = true;
  }

  #setFence(opener: string): void {
    this.#fence = opener.replace(/[^`~]/g, '');
    this.fenceLanguage = opener.slice(this.#fence.length).toLowerCase();
  }

  /** `text` has the form of a call, and may be only an example of one. */
  addLookalike(found: Found, text: string): void {
    this.#lookalikes.push(found);
    this.hold(text);
  }

  /** `text` has the form of a call, and is only an example of one. */
  addExample(text: string): void {
    this.#expectsCall = false;
    this.addProse({ kind: 'text', raw: text });
  }

  #takeLookalikesForCalls(): void {
    for (const found of this.#lookalikes.splice(0)) this.addCalls(found);
  }

  addCalls({ written, form, end }: Found): void {
    this.#takeLookalikesForCalls();
    this.invented ||= INVENTED_IN_PROSE.test(this.#proseSinceCall);
    this.#proseSinceCall = '';
    this.proseFollows = false;
    this.afterCalls = true;
    this.#tail = '';
    this.#prose.dropMarks();
    if (this.invented || this.#answerFollowedCalls) return;
    if ('fault' in written) this.fail(written);
    else if (this.#strict && (form !== 'protocol' || written.isVariant)) this.fail(NOT_STRICT);
    else if (written.calls.length === 0) this.#declined = true;
    else if (this.#answer !== undefined) this.fail(CALL_AFTER_ANSWER);
    else {
      if (!this.hasCalls) this.proseLeads = this.hasProse;
      for (const call of written.calls) this.#calls.push(call);
      this.#lacksInput ||= written.calls.some(({ input }) => input.form === 'missing');
      this.#lostCloser = written.lostCloser;
      const isMarkupInProse = written.mayBeMarkup === true && this.hasProse;
      this.#quotedCall ||= this.inCode || form === 'json' || form === 'python' || isMarkupInProse;
      this.#codeMarkBeforeCall = this.#lastWasCodeMark;
      this.#bareJsonAfterProse ||= form === 'json' && this.hasProse;
      this.length = end;
    }
  }

  addAnswer(written: { answer: string } | Fault, end: number): void {
    this.#lookalikes = [];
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

  /** Call it once, when the reply has ended. */
  meaning(cutOff: boolean): Meaning {
    this.#takeLookalikesForCalls();
    if (this.#fault) return this.#fault;
    if (this.#bareJsonAfterProse) return MAY_BE_EXAMPLE;
    if (this.hasCalls) return { calls: this.#calls, lostCloser: this.#lostCloser };
    if (this.#answer !== undefined) return this.#answer === '' ? EMPTY : { answer: this.#answer };
    if (this.invented) return INVENTED;
    if (cutOff) return CUT_OFF;
    if (this.#expectsCall && !this.#declined) return NOT_STRICT;
    this.#prose.release();
    if (this.prose === '') return this.#declined ? { calls: [] } : EMPTY;
    return this.#strict ? NOT_STRICT : { answer: this.prose };
  }
}
