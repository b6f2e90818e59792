/** Picks some of an evaluation's scenarios. */
import { EnsayoError } from '../definitions/errors.ts';
import { suggestName } from '../definitions/names.ts';
import { reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import type { Evaluation, Scenario } from './scenario.ts';

export interface Selection {
  /** Names and tags. Each has to match something. */
  only?: readonly string[];
  /** A further condition, which need not match anything. */
  among?(scenario: Scenario): boolean;
}

const MOST_SUGGESTED_FROM = 1000;

const loosely = (tag: string): string => tag.normalize('NFKC').trim().toLowerCase();

/** A tag is typed again for each scenario, so its letter case does not matter. */
export const hasLabel = ({ name, tags = [] }: Scenario, label: string): boolean =>
  name === label || tags.some((tag) => loosely(tag) === loosely(label));

export function select(evaluation: Evaluation, { only = [], among }: Selection): Evaluation {
  if (only.length === 0 && !among) return evaluation;
  async function* scenarios(): AsyncGenerator<Scenario> {
    const unmatched = new Set(only);
    const known = new Set<string>();
    for await (const scenario of evaluation.scenarios()) {
      const labels = [scenario.name, ...(scenario.tags ?? [])];
      if (known.size < MOST_SUGGESTED_FROM) for (const label of labels) known.add(label);
      const matched = only.filter((label) => hasLabel(scenario, label));
      for (const label of matched) unmatched.delete(label);
      if ((only.length === 0 || matched.length > 0) && (among?.(scenario) ?? true)) yield scenario;
    }
    const [stray] = unmatched;
    if (stray !== undefined)
      throw new EnsayoError(
        'usage',
        reason('runs.noSuchLabel', { name: quote(stray), advice: suggestName(stray, known) }),
      );
  }
  return { ...evaluation, scenarios, isSelection: true };
}
