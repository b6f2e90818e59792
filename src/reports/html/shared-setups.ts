/** A run's attempts mostly have the same prompts, so a report holds each only once. */
import type { Attempt } from '../../definitions/records.ts';
import type { RequestSetup } from '../../definitions/transcript.ts';
import { digestOf } from '../../evaluation/replay/exchange.ts';

export class SharedSetups {
  readonly #indexes = new Map<string, number>();
  readonly #unwritten: RequestSetup[] = [];

  /** The attempt with no setups of its own. Its exchanges point into the list of all that `takeNew` gives. */
  share(attempt: Attempt): Attempt {
    const { transcript, retry } = attempt;
    if (!transcript) return attempt;
    const indexes = transcript.setups.map((setup) => this.#indexOf(setup));
    const exchanges = transcript.exchanges.map((each) => ({ ...each, setup: Number(indexes[each.setup]) }));
    return { ...attempt, transcript: { setups: [], exchanges }, retry: retry && this.share(retry) };
  }

  takeNew(): RequestSetup[] {
    return this.#unwritten.splice(0);
  }

  #indexOf(setup: RequestSetup): number {
    const digest = digestOf(setup);
    const known = this.#indexes.get(digest);
    if (known !== undefined) return known;
    this.#unwritten.push(setup);
    return this.#indexes.set(digest, this.#indexes.size).size - 1;
  }
}
