/** Plans as one person may see them. */

import { LRUCache } from 'lru-cache';
import type { PlanView } from '../../definitions/api/runs.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { english, reason, withData } from '../../definitions/reason.ts';
import type { Plan } from '../../definitions/records.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { hiddenFrom, markHidden, sharedToolsIn, withStandIns } from './hidden-tools.ts';
import type { StoredRun } from './run.ts';
import { prepareSetup, readSetup, setupOf, sideOf, type TrialTerms } from './setup.ts';

const MOST_KEPT = 200;

export const NO_PLAN: Plan = {
  tools: [],
  overrides: [],
  warnings: [],
  ...withData('note', reason('runs.noPlan')),
};

/** With `trial`, this returns the plan of the trial's candidate. */
export async function planOfEvaluation(
  platform: Platform,
  actor: Actor,
  name: string,
  trial: TrialTerms | undefined,
): Promise<PlanView> {
  const workspace = await platform.workspaces.current(actor.organisationId);
  const setup = setupOf(workspace, workspace.get('evaluations', name), { trial });
  const hidden = hiddenFrom(actor, sharedToolsIn(setup), workspace);
  const sides = await prepareSetup(platform, workspace, withStandIns(setup, hidden));
  const { plan, scenarioCount } = sideOf(sides, 'candidate');
  return {
    ...markHidden(plan, setup, hidden),
    scenarioCount,
    ...(trial && { trialWarnings: sides.warnings.map(english), trialWarningsData: sides.warnings }),
  };
}

const kept = new LRUCache<string, Plan>({ max: MOST_KEPT });

/** The plan of a run, for someone from whom the tools with these ids are hidden. */
export async function planWithout(
  platform: Platform,
  workspace: Workspace,
  run: StoredRun,
  hidden: readonly string[],
): Promise<Plan> {
  const key = [run.id, ...hidden].join(' ');
  const known = kept.get(key);
  if (known) return known;
  const setup = await readSetup(platform, run.id);
  if (!setup) return NO_PLAN;
  try {
    const sides = await prepareSetup(platform, workspace, withStandIns(setup, hidden));
    const plan = markHidden(sideOf(sides, run.header.side).plan, setup, hidden);
    kept.set(key, plan);
    return plan;
  } catch (error) {
    if (error instanceof EnsayoError) return NO_PLAN;
    throw error;
  }
}
