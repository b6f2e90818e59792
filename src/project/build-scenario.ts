import { within } from '../definitions/errors.ts';
import type { ScenarioDefinition } from '../definitions/evaluation.ts';
import { buildCheck } from '../evaluation/checks/build.ts';
import type { Scenario } from '../evaluation/scenario.ts';
import { buildOverrides } from './build-simulation.ts';
import type { Origin } from './origin.ts';

export function buildScenario(
  definition: ScenarioDefinition,
  origin: Origin,
  locate: Scenario['locate'],
): Scenario {
  const { name, tags, history = [], now, simulations } = definition;
  try {
    const steps = definition.steps.map(({ say, expect }, step) => ({
      say,
      checks: expect.map((check, index) => within(['steps', step, 'expect', index], () => buildCheck(check))),
    }));
    return { name, tags, history, now, overrides: buildOverrides(simulations, origin), steps, locate };
  } catch (error) {
    throw locate(error);
  }
}
