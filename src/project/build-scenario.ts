import type { CheckDefinition } from '../definitions/check.ts';
import { within } from '../definitions/errors.ts';
import type { ScenarioDefinition } from '../definitions/evaluation.ts';
import { buildCheck } from '../evaluation/checks/build.ts';
import type { Check } from '../evaluation/checks/check.ts';
import type { Scenario } from '../evaluation/scenario.ts';
import { buildOverrides } from './build-simulation.ts';
import type { Origin } from './origin.ts';

export function buildScenario(
  definition: ScenarioDefinition,
  origin: Origin,
  locate: Scenario['locate'],
): Scenario {
  const { name, tags, history = [], now, simulations, steps = [], user, expect = [] } = definition;
  try {
    return {
      name,
      tags,
      history,
      now,
      overrides: buildOverrides(simulations, origin),
      steps: steps.map((step, index) => ({
        say: step.say,
        checks: within(['steps', index], () => buildChecks(step.expect)),
      })),
      user: user && { ...user, checks: buildChecks(expect) },
      definition,
      locate,
    };
  } catch (error) {
    throw locate(error);
  }
}

const buildChecks = (definitions: CheckDefinition[]): Check[] =>
  definitions.map((check, index) => within(['expect', index], () => buildCheck(check)));
