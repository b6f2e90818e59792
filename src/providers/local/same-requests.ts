/** At temperature 0 a request has one reply, so the same request from several steps at once is answered once. */
import type { Token } from 'node-llama-cpp';
import { onAbort } from '../../context/abort.ts';
import type { Batch, Generation } from './batch.ts';

interface Reader extends Generation {
  leave(): void;
}

interface SharedReply {
  written: [token: Token, chance: number][];
  readers: Set<Reader>;
  /** Aborts when the last reader has left. */
  unwanted: AbortController;
  ended: Promise<void>;
}

/** As `Batch.generate`. Those with the same `key` share a reply. */
export type Generate = (generation: Generation, key: string | undefined) => Promise<void>;

export function sharingReplies(batch: Batch): Generate {
  const underWay = new Map<string, SharedReply>();

  function begin(generation: Generation, key: string): SharedReply {
    const written: SharedReply['written'] = [];
    const readers = new Set<Reader>();
    const unwanted = new AbortController();
    const ended = batch.generate({
      ...generation,
      signal: unwanted.signal,
      wantsChance: () => [...readers].some((reader) => reader.wantsChance()),
      onToken(token, chance) {
        written.push([token, chance]);
        for (const reader of readers) if (!reader.onToken(token, chance)) reader.leave();
        return readers.size > 0;
      },
    });
    const reply = { written, readers, unwanted, ended };
    underWay.set(key, reply);
    return reply;
  }

  return async (generation, key) => {
    if (key === undefined) return batch.generate(generation);
    const reply = underWay.get(key) ?? begin(generation, key);
    if (!reply.written.every(([token, chance]) => generation.onToken(token, chance))) return;

    let stopListening = (): void => {};
    await new Promise<void>((resolve, reject) => {
      const reader: Reader = {
        ...generation,
        leave() {
          reply.readers.delete(reader);
          resolve();
          if (reply.readers.size > 0 || reply.unwanted.signal.aborted) return;
          underWay.delete(key);
          reply.unwanted.abort();
        },
      };
      reply.readers.add(reader);
      reply.ended.catch(reject).then(reader.leave);
      stopListening = onAbort(generation.signal, reader.leave);
    }).finally(() => stopListening());
  };
}
