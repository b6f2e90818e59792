/** Writes a new replay file, or a journal, which has the same lines. */
import { appendFileSync, closeSync, fsyncSync, openSync } from 'node:fs';
import { type Json, writeJson } from '../../definitions/json.ts';
import { changeFrom, type SavedMessage } from '../../definitions/message-change.ts';
import { digestOf } from './exchange.ts';
import { type AttemptRecording, type LabelLine, REPLAY_FORMAT, type ReplayLine } from './format.ts';

export class ReplayWriter {
  readonly #descriptor: number;
  readonly #shared = new Set<string>();

  constructor(path: string) {
    this.#descriptor = openSync(path, 'w');
    this.#append([{ type: 'replay', format: REPLAY_FORMAT }]);
  }

  /** `before` has the messages of the request that was last written for this attempt. */
  add(
    { evaluation, side, scenario, repeat, retry, event }: Omit<LabelLine, 'type'>,
    { exchanges = [], calls = [] }: Partial<AttemptRecording> = {},
    before: SavedMessage[] = [],
  ): void {
    const shared: ReplayLine[] = [];
    const share = (value: Json): string => {
      const digest = digestOf(value);
      if (!this.#shared.has(digest)) shared.push({ type: 'shared', digest, value });
      this.#shared.add(digest);
      return digest;
    };
    const lines = exchanges.flatMap(({ request, reply }, index): ReplayLine[] => {
      const change = changeFrom(exchanges[index - 1]?.request.messages ?? before, request.messages);
      return [
        { type: 'request', setup: share(request.setup), prompt: share(request.prompt), ...change },
        { type: 'reply', ...reply },
      ];
    });
    this.#append([
      ...shared,
      { type: 'attempt', evaluation, side, scenario, repeat, retry, event },
      ...lines,
      ...calls.map((call): ReplayLine => ({ type: 'call', ...call })),
    ]);
  }

  /** Marks the file as whole, and waits until it is on the disk. */
  end(): void {
    this.#append([{ type: 'end' }]);
    fsyncSync(this.#descriptor);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #append(lines: ReplayLine[]): void {
    appendFileSync(this.#descriptor, lines.map((line) => `${writeJson(line)}\n`).join(''));
  }
}
