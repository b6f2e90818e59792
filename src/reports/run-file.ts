/** A run as JSON Lines: a header, each attempt as it finishes, and last the summary. */
import { appendFileSync, closeSync, existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import type { Attempt, Plan, Summary } from '../definitions/records.ts';

const RUN_FORMAT = 1;

export interface RunHeader {
  id: string;
  evaluation: string;
  model: string | undefined;
  scripted: boolean;
  repeat: number;
  plan: Plan;
}

export const runPath = (folder: string, id: string): string => join(folder, '.ensayo', 'runs', `${id}.jsonl`);

export class RunFile {
  readonly path: string;
  readonly #descriptor: number;

  /** `folder` is the project's. */
  constructor(folder: string, header: RunHeader) {
    const state = join(folder, '.ensayo');
    this.path = runPath(folder, header.id);
    this.#descriptor = this.#writing(() => {
      mkdirSync(join(state, 'runs'), { recursive: true });
      if (!existsSync(join(state, '.gitignore'))) writeFileSync(join(state, '.gitignore'), '*\n');
      return openSync(this.path, 'ax');
    });
    this.#append({ type: 'run', format: RUN_FORMAT, startedAt: new Date().toISOString(), ...header });
  }

  add(attempt: Attempt): void {
    this.#append({ type: 'attempt', ...attempt });
  }

  finish(summary: Summary, cancelled: boolean): void {
    this.#append({ type: 'summary', finishedAt: new Date().toISOString(), cancelled, summary });
    closeSync(this.#descriptor);
  }

  #append(record: object): void {
    this.#writing(() => appendFileSync(this.#descriptor, `${JSON.stringify(record)}\n`));
  }

  #writing<Result>(write: () => Result): Result {
    try {
      return write();
    } catch (error) {
      throw new EnsayoError('cannot_save', `The run cannot be saved in ${this.path}: ${messageOf(error)}`);
    }
  }
}
