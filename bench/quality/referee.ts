/** The rules of one case, which are the same for every contender. */
import type { Json } from '../../src/definitions/json.ts';
import { areAmong, type Case, type MadeCall } from './bfcl.ts';

export const SAMPLING = { temperature: 0, maxTokens: 300 };

/** Asks the case's question, with its tools, for as long as `referee.wantsMore`. */
export type Contender = (referee: Referee, model: { baseUrl: string; model: string }) => Promise<void>;

export class Referee {
  readonly case: Case;
  readonly calls: MadeCall[] = [];
  unreadable = 0;

  constructor(played: Case) {
    this.case = played;
  }

  /** Gives the tool's result. */
  call(tool: string, input: Json): string {
    this.calls.push({ tool, input });
    return 'Done.';
  }

  /** An agent may mend one unreadable reply, and may spread its calls over several replies. */
  get wantsMore(): boolean {
    const { calls, case: played } = this;
    const isOpen =
      calls.length === 0 || (calls.length < played.answers.length && areAmong(calls, played.answers));
    return isOpen && this.unreadable < 2;
  }

  get isRight(): boolean {
    return this.calls.length === this.case.answers.length && areAmong(this.calls, this.case.answers);
  }
}
