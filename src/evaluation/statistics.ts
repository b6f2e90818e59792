/** The unit is the scenario: its repeats are not independent, so they are averaged first. */
import type { Attempt, Summary } from '../definitions/records.ts';

export const Z_95 = 1.959964;

/** The 95% Wilson interval of a rate that was seen on `size` scenarios. */
function wilsonInterval(rate: number, size: number): [number, number] {
  if (size === 0) return [0, 1];
  const spread = Z_95 ** 2 / size;
  const centre = (rate + spread / 2) / (1 + spread);
  const margin = (Z_95 * Math.sqrt((rate * (1 - rate)) / size + spread / (4 * size))) / (1 + spread);
  return [rate === 0 ? 0 : centre - margin, rate === 1 ? 1 : centre + margin];
}

interface Score {
  passes: number;
  /** Attempts that were carried out, which errored ones were not. */
  tries: number;
  seen: number;
}

const isFlaky = ({ passes, tries }: Score): boolean => passes > 0 && passes < tries;

/** Sums attempts up as they arrive, in any order. It remembers a scenario only until its last repeat. */
export class Tally {
  readonly #repeat: number;
  readonly #counts = { total: 0, passed: 0, failed: 0, errored: 0 };
  readonly #unfinished = new Map<string, Score>();
  /** How many scenarios ended with each score, by "passes/tries". */
  readonly #finished = new Map<string, Score & { scenarios: number }>();

  readonly #flaky: string[] = [];

  constructor(repeat: number) {
    this.#repeat = repeat;
  }

  add({ scenario, status }: Pick<Attempt, 'scenario' | 'status'>): void {
    this.#counts.total++;
    this.#counts[status]++;
    const score = this.#unfinished.get(scenario) ?? { passes: 0, tries: 0, seen: 0 };
    const wasFlaky = isFlaky(score);
    score.seen++;
    if (status !== 'errored') score.tries++;
    if (status === 'passed') score.passes++;
    if (!wasFlaky && isFlaky(score)) this.#flaky.push(scenario);
    if (score.seen < this.#repeat) {
      this.#unfinished.set(scenario, score);
      return;
    }
    this.#unfinished.delete(scenario);
    const key = `${score.passes}/${score.tries}`;
    this.#finished.set(key, { ...score, scenarios: (this.#finished.get(key)?.scenarios ?? 0) + 1 });
  }

  /** The scenarios that have both passed and failed. */
  flaky(): string[] {
    return this.#flaky.toSorted();
  }

  summary(): Summary {
    const partial = [...this.#unfinished.values()].map((score) => ({ ...score, scenarios: 1 }));
    const scores = [...this.#finished.values(), ...partial];
    const passK: number[] = [];
    let size = 0;
    for (let k = 1; k <= this.#repeat; k++) {
      const enough = scores.filter(({ tries }) => tries >= k);
      const scenarios = enough.reduce((sum, score) => sum + score.scenarios, 0);
      if (scenarios === 0) break;
      if (k === 1) size = scenarios;
      passK.push(
        enough.reduce((sum, score) => sum + score.scenarios * chanceAllPass(score, k), 0) / scenarios,
      );
    }
    const passRate = passK[0] ?? 0;
    return { ...this.#counts, passRate, interval: wilsonInterval(passRate, size), passK };
  }
}

/** C(passes, k) / C(tries, k). */
function chanceAllPass({ passes, tries }: Score, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k && chance > 0; drawn++) chance *= (passes - drawn) / (tries - drawn);
  return chance;
}
