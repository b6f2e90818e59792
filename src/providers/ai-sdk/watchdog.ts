import { onAbort, unlessAborted } from '../../context/abort.ts';
import { reason } from '../../definitions/reason.ts';
import { SilenceError } from '../../network/request.ts';

/** Ends one request when its step is stopped or its model falls silent, even if the model heeds no signal. */
export class Watchdog {
  readonly #controller = new AbortController();
  readonly #stopListening: () => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(signal: AbortSignal | undefined, silenceMs: number) {
    this.#stopListening = onAbort(signal, () => this.#controller.abort(signal?.reason));
    this.allowSilence(silenceMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  allowSilence(silenceMs: number): void {
    clearTimeout(this.#timer);
    const giveUp = (): void =>
      this.#controller.abort(new SilenceError(reason('network.silence', { ms: silenceMs })));
    this.#timer = setTimeout(giveUp, silenceMs);
  }

  /** Settles as `work` does, unless the request is ended first. */
  async wait<Result>(work: () => PromiseLike<Result>): Promise<Result> {
    this.signal.throwIfAborted();
    const working = Promise.resolve(work());
    this.#timer?.refresh();
    return unlessAborted(working, this.signal);
  }

  /** Also closes the connection, if it is still open. */
  end(): void {
    clearTimeout(this.#timer);
    this.#stopListening();
    this.#controller.abort();
  }
}
