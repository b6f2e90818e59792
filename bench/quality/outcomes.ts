/** What came of each case, kept in a file as soon as it is known, so that a run resumes. It holds none of the data. */
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Outcome {
  id: string;
  verdict: 'right' | 'wrong' | 'unreadable';
  replies: number;
  inputTokens: number;
  outputTokens: number;
}

export class Outcomes {
  readonly #file: string;
  readonly #byId = new Map<string, Outcome>();

  /** With `again`, what an earlier run left is thrown away. */
  constructor(modelName: string, contender: string, again: boolean) {
    const folder = modelName.toLowerCase().replace(/[^a-z\d._]+/g, '-');
    this.#file = join(import.meta.dirname, 'outcomes', folder, `${contender}.jsonl`);
    if (again) rmSync(this.#file, { force: true });
    const lines = existsSync(this.#file) ? readFileSync(this.#file, 'utf8').split('\n') : [];
    for (const line of lines.filter(Boolean)) {
      const outcome: Outcome = JSON.parse(line);
      this.#byId.set(outcome.id, outcome);
    }
  }

  get(id: string): Outcome | undefined {
    return this.#byId.get(id);
  }

  add(outcome: Outcome): void {
    mkdirSync(dirname(this.#file), { recursive: true });
    appendFileSync(this.#file, `${JSON.stringify(outcome)}\n`);
    this.#byId.set(outcome.id, outcome);
  }
}
