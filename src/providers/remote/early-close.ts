/**
 * The usage of a reply whose rest is not wanted. A server gives its counts at the end of a stream, and only they
 * show reasoning that is hidden, which can be most of the cost.
 */
import {
  estimateInputTokens,
  estimateTokens,
  type ModelRequest,
  type ReplyListener,
} from '../../agent/model.ts';
import { onAbort } from '../../context/abort.ts';
import type { Usage } from '../../definitions/records.ts';
import type { SendRequest } from './model.ts';

/** How far a stream is read on for its counts. What the model writes meanwhile is paid for too. */
const MOST_UNWANTED_CHARS = 4000;
const LONGEST_WAIT_MS = 3000;

/** Passes a reply on for as long as it is wanted, and measures all of it. */
class Meter implements ReplyListener {
  chars = 0;
  isUnwanted = false;
  #soFar: Usage | undefined;
  #unwantedChars = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #listener: ReplyListener;
  readonly #close: (() => void) | undefined;

  /** With `close`, it asks for more after the listener has had enough, and calls that when the wait is over. */
  constructor(listener: ReplyListener, close: (() => void) | undefined) {
    this.#listener = listener;
    this.#close = close;
  }

  readonly text = (piece: string): boolean => this.#pass('text', piece);
  readonly reasoning = (piece: string): boolean => this.#pass('reasoning', piece);
  readonly restart = (): void => this.#listener.restart();

  usageSoFar(usage: Usage): void {
    this.#soFar = usage;
  }

  #pass(kind: 'text' | 'reasoning', piece: string): boolean {
    this.chars += piece.length;
    if (this.isUnwanted) this.#unwantedChars += piece.length;
    else if (this.#listener[kind](piece)) return true;
    this.isUnwanted = true;
    if (!this.#close) return false;
    this.#timer ??= setTimeout(this.#close, LONGEST_WAIT_MS);
    return this.#unwantedChars <= MOST_UNWANTED_CHARS;
  }

  estimate(request: ModelRequest, hiddenTokens: number): Usage {
    return {
      ...this.#soFar,
      inputTokens: this.#soFar?.inputTokens || estimateInputTokens(request),
      outputTokens: Math.max(this.#soFar?.outputTokens ?? 0, estimateTokens(this.chars) + hiddenTokens),
      estimated: true,
    };
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}

/** With `readsOn`, an unwanted stream is read a little further, unseen. If no counts come, they are estimated. */
export function countingEarlyCloses(sendRequest: SendRequest, readsOn: boolean): SendRequest {
  /** How many tokens of the last counted reply were not to be seen in it. */
  let hiddenTokens = 0;

  return async (request, listener) => {
    const closer = readsOn ? new AbortController() : undefined;
    const close = closer && (() => closer.abort(request.signal?.reason));
    const stopListening = close && onAbort(request.signal, close);
    const meter = new Meter(listener, close);
    let usage: Usage | undefined;
    try {
      const end = await sendRequest({ ...request, signal: closer?.signal ?? request.signal }, meter);
      usage = end.usage;
      const seenChars = end.calls.reduce((chars, { input }) => chars + input.length, meter.chars);
      if (usage) hiddenTokens = Math.max(0, usage.outputTokens - estimateTokens(seenChars));
      if (!meter.isUnwanted) return end;
    } catch (error) {
      if (!meter.isUnwanted || request.signal?.aborted) throw error;
    } finally {
      meter.stop();
      stopListening?.();
    }
    return { cutOff: false, calls: [], usage: usage ?? meter.estimate(request, hiddenTokens) };
  };
}
