import { Sandboxes } from './sandboxes.ts';

/** What the simulated tools of one attempt share. */
export class Stage {
  /** For simulated functions to keep whatever they like in. */
  readonly state: Record<string, unknown> = {};
  /** Each time a simulated version could not answer. An attempt never passes on one. */
  readonly breakdowns: Breakdown[] = [];
  readonly warnings = new Set<string>();
  readonly sandboxes: Sandboxes = new Sandboxes(this);

  readonly #closers: (() => Promise<unknown>)[] = [];
  #isClosed = false;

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
