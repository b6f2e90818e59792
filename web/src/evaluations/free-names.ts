import type { Scenario } from '../api/types.ts';

/** One whose name is taken is numbered, as in "refund (2)". */
export function withFreeNames(added: readonly Scenario[], existing: readonly Scenario[]): Scenario[] {
  const taken = new Set(existing.map(({ name }) => name));
  return added.map((scenario) => {
    let { name } = scenario;
    for (let number = 2; name !== undefined && taken.has(name); number++)
      name = `${scenario.name} (${number})`;
    taken.add(name);
    return { ...scenario, name };
  });
}
