/** Writes several replies at once, a token of each in one pass over the model's weights. */

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type {
  BatchingOptions,
  EvaluationPriority,
  LlamaContextSequence,
  SequenceEvaluateOptions,
  Token,
} from 'node-llama-cpp';

export interface Generation {
  prompt: Token[];
  sampling: SequenceEvaluateOptions;
  signal: AbortSignal | undefined;
  /** Whether to work out the next token's chance, which takes time. If not, it is given as 1. */
  wantsChance(): boolean;
  /** Takes each token of the reply, and how likely the model found it. Returns false when no more are wanted. */
  onToken(token: Token, chance: number): boolean;
}

interface Waiting extends Generation {
  resolve(): void;
  reject(error: unknown): void;
}

interface Running extends Waiting {
  sequence: LlamaContextSequence;
  /** What the next pass has to read. */
  unread: Token[];
}

/** A long prompt is read in pieces, so that it can be stopped. */
const TOKENS_READ_AT_ONCE = 256;

/**
 * For the context of a `Batch`. It puts the tokens of a pass in the order of their sequences. In any other order
 * llama.cpp sorts the results as they are first read, which the runtime does from several threads at once, and one
 * reply then gets words that were meant for another.
 */
export const IN_ORDER_OF_SEQUENCES: BatchingOptions = {
  itemPrioritizationStrategy: ({ items }) =>
    items
      .toSorted((a, b) => a.evaluationPriority - b.evaluationPriority)
      .map((item) => ({ item, processAmount: item.tokens.length })),
};

/**
 * One loop moves every reply on in step. Left to themselves, the runtime's sequences drift apart, and each pass
 * serves only some of them.
 */
export class Batch {
  readonly #sequences: readonly LlamaContextSequence[];
  readonly #waiting: Waiting[] = [];
  readonly #running = new Set<Running>();
  #isWorking = false;

  constructor(sequences: readonly LlamaContextSequence[]) {
    this.#sequences = sequences;
  }

  /** Resolves when the model ends its reply, `onToken` wants no more, or the signal aborts. */
  generate(generation: Generation): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...generation, resolve, reject });
      if (!this.#isWorking) void this.#work();
    });
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    while (this.#waiting.length > 0 || this.#running.size > 0) {
      const next = this.#running.size < this.#sequences.length ? this.#waiting.shift() : undefined;
      if (next) await this.#start(next).catch(next.reject);
      else await Promise.all([...this.#running].map((reply) => this.#advance(reply)));
    }
    this.#isWorking = false;
  }

  /** Prompts are read one after another, so that each can start from what the last had in common with it. */
  async #start(request: Waiting): Promise<void> {
    const { prompt, signal } = request;
    if (signal?.aborted) return request.resolve();
    const busy = new Set([...this.#running].map(({ sequence }) => sequence));
    const idle = this.#sequences.filter((sequence) => !busy.has(sequence));
    // The last token is left for the pass that gives the first token of the reply.
    const start = prompt.slice(0, -1);
    const sequence = await startFromCache(start, idle, this.#sequences);
    for (let at = sequence.nextTokenIndex; at < start.length; at += TOKENS_READ_AT_ONCE) {
      if (signal?.aborted) return request.resolve();
      await sequence.evaluateWithoutGeneratingNewTokens(start.slice(at, at + TOKENS_READ_AT_ONCE));
    }
    this.#running.add({ ...request, sequence, unread: prompt.slice(-1) });
  }

  async #advance(reply: Running): Promise<void> {
    const { sequence, sampling, signal } = reply;
    const evaluationPriority = this.#sequences.indexOf(sequence) as EvaluationPriority;
    const wanted = { confidence: reply.wantsChance() };
    try {
      // It gives no token where the model ends its reply.
      for await (const next of sequence.evaluateWithMetadata(reply.unread, wanted, {
        ...sampling,
        evaluationPriority,
      })) {
        reply.unread = [next.token];
        const { confidence = 1 } = next as { confidence?: number };
        if (!signal?.aborted && reply.onToken(next.token, confidence)) return;
        break;
      }
      reply.resolve();
    } catch (error) {
      reply.reject(error);
    }
    this.#running.delete(reply);
  }
}

/** To gain fewer tokens than this, reading them is as quick as copying a sequence. */
const FEWEST_TOKENS_WORTH_COPYING = 24;

/** Gives an `idle` sequence that holds as much of the start of `prompt` as any has read, so that it is not read again. */
async function startFromCache(
  prompt: Token[],
  idle: readonly LlamaContextSequence[],
  all: readonly LlamaContextSequence[],
): Promise<LlamaContextSequence> {
  const shared = (sequence: LlamaContextSequence): number =>
    sequence.compareContextTokens(prompt).firstDifferentIndex;
  const closest = (sequences: readonly LlamaContextSequence[]): LlamaContextSequence =>
    sequences.reduce((best, sequence) => (shared(sequence) > shared(best) ? sequence : best));

  const target = closest(idle);
  const source = closest(all);
  if (shared(source) - shared(target) >= FEWEST_TOKENS_WORTH_COPYING) {
    // With no room for the copy, the prompt is read in full.
    await copy(source, target).catch(() => target.clearHistory());
  }
  await target.adaptStateToTokens(prompt, false);
  return target;
}

/** The runtime copies a sequence only by way of a file. */
async function copy(source: LlamaContextSequence, target: LlamaContextSequence): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'ensayo-prompt-'));
  try {
    const file = join(folder, 'sequence');
    await source.saveStateToFile(file);
    await target.loadStateFromFile(file, { acceptRisk: true });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
