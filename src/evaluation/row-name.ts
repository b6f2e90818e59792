/** The name of a table's row that has none, and how to find that row in a run of release 0.1.0, which numbered it. */
import { createHash } from 'node:crypto';
import { clip } from '../definitions/text.ts';

const NAME_CHARS = 60;
/** Secrets are not hidden in a name, so it leaves out whatever is long enough to be a key. */
const LONG_WORD = /\S{16,}/g;
const NUMBERED = /^scenario \d+$/;

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 8);

/** The message itself, on one line. One that is shortened gets a digest, which keeps it apart from others. */
export function nameAfter(message: string): string {
  const line = message.normalize().replace(/\s+/g, ' ').trim();
  const short = clip(line.replace(LONG_WORD, '…'), NAME_CHARS);
  return short === line ? line : `${short} [${digestOf(line)}]`;
}

export interface ScenarioInputs {
  scenario: string;
  steps?: readonly { input: string }[];
}

/** Pairs the numbered scenarios of one stored run with today's names, by what each of them said. */
export class NumberedRows {
  /** Null where several said the same, since they cannot be told apart. */
  readonly #byName = new Map<string, string | null>();

  note({ scenario, steps }: ScenarioInputs): void {
    const input = steps?.[0]?.input;
    if (input === undefined || !NUMBERED.test(scenario)) return;
    const name = nameAfter(input);
    this.#byName.set(name, !this.#byName.has(name) || this.#byName.get(name) === scenario ? scenario : null);
  }

  /** What that run calls the scenario `name`. */
  storedName(name: string): string {
    return this.#byName.get(name) ?? name;
  }
}
