import type { Tool } from '../agent/tool.ts';
import { messageOf } from '../definitions/errors.ts';
import { Sandboxes } from './sandboxes.ts';

/** Notes for good that a real call which may write is about to be made. It throws to prevent the call. */
export type Claim = (tool: string) => void | Promise<void>;

/** What the simulated tools of one attempt share. */
export class Stage {
  /** For simulated functions to keep whatever they like in. */
  readonly state: Record<string, unknown> = {};
  /** Each time a simulated version could not answer. An attempt never passes on one. */
  readonly breakdowns: Breakdown[] = [];
  readonly warnings = new Set<string>();
  readonly sandboxes: Sandboxes = new Sandboxes(this);

  readonly #closers: (() => Promise<unknown>)[] = [];
  readonly #claim: Claim | undefined;
  #isClosed = false;

  constructor(claim?: Claim) {
    this.#claim = claim;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** For what has to be dropped when the attempt ends, such as a sandbox. */
  onClose(close: () => Promise<unknown>): void {
    this.#closers.push(close);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#closers.splice(0).map((close) => close()));
  }

  /** Makes a real tool that may write claim each of its calls first. */
  claiming(tool: string, execute: Tool['execute']): Tool['execute'] {
    const claim = this.#claim;
    if (!claim) return execute;
    return async (input, context) => {
      try {
        await claim(tool);
      } catch (error) {
        const message = `The real call to "${tool}" was not made. ${messageOf(error)}`;
        this.breakdowns.push({ outcome: 'errored', message });
        throw new Error(message);
      }
      context.signal.throwIfAborted();
      return execute(input, context);
    };
  }

  /** Notes that the simulated version of `tool` cannot answer, and gives the error for its call. */
  breakDown(tool: string, reason: string, outcome: Breakdown['outcome']): Error {
    const message = `The simulated version of "${tool}" cannot answer: ${reason.replace(/[^.?]$/, '$&.')} The real tool was not called.`;
    this.breakdowns.push({ outcome, message });
    return new Error(message);
  }
}

export interface Breakdown {
  /** `errored` when the set-up is at fault, and `failed` when the agent's input may be. */
  outcome: 'errored' | 'failed';
  message: string;
}
