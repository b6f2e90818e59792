import type { ScenarioView } from '../../../src/definitions/api/entries.ts';

/** A scenario whose name is taken is numbered, as in "refund (2)". */
export function withFreeNames(
  added: readonly ScenarioView[],
  existing: readonly ScenarioView[],
): ScenarioView[] {
  const taken = new Set(existing.map(({ name }) => name));
  return added.map((scenario) => {
    let { name } = scenario;
    for (let number = 2; name !== undefined && taken.has(name); number++)
      name = `${scenario.name} (${number})`;
    taken.add(name);
    return { ...scenario, name };
  });
}
