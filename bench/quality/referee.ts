/** The rules of one case, which are the same for every contender. */
import type { Json } from '../../src/definitions/json.ts';
import { areAmong, type Case, type MadeCall } from './bfcl.ts';
import type { Outcome } from './outcomes.ts';

/** Asks the case's question, with its tools, for as long as `referee.wantsMore`. */
export type Contender = (referee: Referee) => Promise<void>;

export class Referee {
  readonly case: Case;
  readonly calls: MadeCall[] = [];
  /** What the model wrote, for people to read. */
  readonly replies: string[] = [];
  readonly usage = { inputTokens: 0, outputTokens: 0 };
  hadUnreadableReply = false;
  #callsBeforeLastReply = 0;

  constructor(played: Case) {
    this.case = played;
  }

  /** Is told of each reply, before its calls are made. */
  replied(text: string, { inputTokens = 0, outputTokens = 0 } = {}): void {
    this.replies.push(text);
    this.usage.inputTokens += inputTokens;
    this.usage.outputTokens += outputTokens;
    this.#callsBeforeLastReply = this.calls.length;
  }

  /** Gives the tool's result. */
  call(tool: string, input: Json): string {
    this.calls.push({ tool, input });
    return 'Done.';
  }

  /** An agent may spread its calls over several replies. It gets no chance to mend one. */
  get wantsMore(): boolean {
    const { calls, case: played } = this;
    if (this.replies.length === 0) return true;
    const hasJustCalled = calls.length > this.#callsBeforeLastReply;
    return hasJustCalled && calls.length < played.answers.length && areAmong(calls, played.answers);
  }

  get outcome(): Outcome {
    const { id, answers } = this.case;
    const areRight = this.calls.length === answers.length && areAmong(this.calls, answers);
    const verdict = this.hadUnreadableReply ? 'unreadable' : areRight ? 'right' : 'wrong';
    return { id, verdict, replies: this.replies.length, ...this.usage };
  }
}
