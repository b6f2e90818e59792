/** Refuses the patterns that no call could match. A check with one could never fail, or never pass. */
import { type Path, under, within } from '../definitions/errors.ts';
import type { Simulation } from '../definitions/simulation.ts';
import { endOf, type Rehearsal } from '../simulation/rehearsal.ts';
import { checkRules } from '../simulation/rules.ts';
import type { Check } from './checks/check.ts';
import type { Evaluation, Scenario } from './scenario.ts';

/** Checks the rules that answer in `rehearsal`, except those in `seen`. */
export function refuseIdleRules(
  rehearsal: Rehearsal,
  evaluation: Evaluation,
  seen: WeakSet<Simulation>,
  scenario?: Scenario,
): void {
  for (const end of rehearsal.routes.map(endOf)) {
    if (end.by !== 'simulation' || seen.has(end.simulation)) continue;
    const { simulation, face } = end;
    try {
      checkRules(simulation, face);
    } catch (error) {
      if (scenario?.overrides.has(face.name)) throw scenario.locate(under(['simulations', face.name], error));
      const path = evaluation.overrides.has(face.name)
        ? ['simulations', face.name]
        : [face.name, 'simulation'];
      throw evaluation.locateSimulation?.(face.name, error) ?? under(path, error);
    }
    seen.add(simulation);
  }
}

export function refuseIdleChecks({ steps, user, locate }: Scenario, { facesOf }: Rehearsal): void {
  function checkEach(checks: readonly Check[], path: Path): void {
    for (const [index, check] of checks.entries())
      within([...path, 'expect', index], () => check.checkAgainst?.(facesOf));
  }
  try {
    for (const [index, { checks }] of steps.entries()) checkEach(checks, ['steps', index]);
    checkEach(user?.checks ?? [], []);
  } catch (error) {
    throw locate(error);
  }
}
