/** What two runs were made with that is not the same, in words. */
import type { Aspect, Difference } from '../definitions/conditions.ts';

export const ASPECT_NAMES: Record<Aspect, string> = {
  agent: 'the agent',
  model: 'the model',
  instructions: 'the instructions',
  settings: "the agent's settings",
  tools: 'the tools',
  simulations: 'the simulated versions',
  judge: 'the judge',
  user: "the simulated user's model",
  scenarios: 'the scenarios',
};

/** One line, or none. `show` makes a name, which is a user's text, safe for the format. */
export function differenceLines(
  differences: readonly Difference[] | undefined,
  show: (name: string) => string = String,
): string[] {
  const parts = (differences ?? []).map(({ what, before, now }) =>
    before && now ? `${ASPECT_NAMES[what]}, from ${show(before)} to ${show(now)}` : ASPECT_NAMES[what],
  );
  return parts.length > 0 ? [`What differs between the two runs: ${parts.join('; ')}.`] : [];
}
