/** Reads a whole evaluation before any of it runs, and works out its plan. */

import type { Model } from '../agent/model.ts';
import { invalid } from '../definitions/errors.ts';
import { writeJson } from '../definitions/json.ts';
import {
  english,
  type ReasonOrText,
  reason,
  sentences,
  withData,
  withWarnings,
} from '../definitions/reason.ts';
import type { Plan, PlannedTool } from '../definitions/records.ts';
import type { Simulation } from '../definitions/simulation.ts';
import { NOT_COVERED, OWN_TOOLS_NOT_COVERED, plannedTool, warningsAbout } from '../simulation/plan.ts';
import { Rehearsal } from '../simulation/rehearsal.ts';
import { refuseSameTool } from '../simulation/same-tool.ts';
import { Digest } from './conditions.ts';
import { refuseIdleChecks, refuseIdleRules } from './idle-patterns.ts';
import { checksOf, type Evaluation, type Scenario } from './scenario.ts';

export interface Prepared {
  evaluation: Evaluation;
  rehearsal: Rehearsal;
  plan: Plan;
  /** A recording answers for each real tool. */
  isReplay: boolean;
  scenarioCount: number;
  /** How many of the scenarios have checks. */
  checkedCount: number;
  scenariosDigest: string;
  /** Each is undefined when no scenario needs it. */
  judgeModel: Model | undefined;
  userModel: Model | undefined;
  /** Every model that a run is known to ask. */
  models: Model[];
  /** The tools that some scenario would really call, and that may write. */
  unsafeTools: string[];
}

export async function prepare(
  evaluation: Evaluation,
  { trial = false, isReplay = false } = {},
): Promise<Prepared> {
  const rehearsal = Rehearsal.of({ ...evaluation, trial });
  refuseSameTool(rehearsal);
  const checkedRules = new WeakSet<Simulation>();
  refuseIdleRules(rehearsal, evaluation, checkedRules);
  const rowsOf = ({ routes }: Rehearsal): PlannedTool[] =>
    routes.map((route) => plannedTool(route, { isReplay }));
  const tools = rowsOf(rehearsal);
  const usual = new Set(tools.map((row) => writeJson(row)));
  const overridden = new Map<string, Plan['overrides'][number]>();
  const warnings = new Map<string, ReasonOrText>();
  const unsafeTools = new Set<string>();
  const names = new Set<string>();
  const models = new Set(rehearsal.models);
  const digest = new Digest();
  let checkedCount = 0;
  let judgeModel: Model | undefined;
  let userModel: Model | undefined;

  function warn(all: readonly ReasonOrText[] = []): void {
    for (const warning of all) warnings.set(english(warning), warning);
  }

  warn(await warningsAbout(rehearsal));
  for await (const scenario of evaluation.scenarios()) {
    const own = rehearsalOf(scenario, rehearsal, names);
    warn(scenario.warnings);
    refuseIdleChecks(scenario, own);
    digest.add(scenario.definition);
    if (checksOf(scenario).length > 0) checkedCount++;
    if (checksOf(scenario).some(({ needsJudge }) => needsJudge))
      judgeModel ??= modelFor('judgeModel', scenario, evaluation);
    if (scenario.user) userModel ??= modelFor('userModel', scenario, evaluation);
    const rows = own === rehearsal ? tools : rowsOf(own);
    for (const row of rows) if (row.mayWrite) unsafeTools.add(row.tool);
    warn(checksThatMustFail(scenario, own));
    if (own === rehearsal) continue;
    refuseIdleRules(own, evaluation, checkedRules, scenario);
    for (const model of own.models) models.add(model);
    warn(await warningsAbout(own));
    for (const row of rows) countOverride(row, usual, overridden, scenario);
  }
  for (const model of [judgeModel, userModel]) if (model) models.add(model);
  if (names.size === 0 && !evaluation.isSelection) throw invalid(['scenarios'], reason('runs.noScenarios'));

  const plan = {
    tools,
    overrides: [...overridden.values()],
    ...withWarnings([...warnings.values()]),
    ...withData('note', sentences(NOT_COVERED, rehearsal.hasOutsideAgent && OWN_TOOLS_NOT_COVERED)),
  };
  return {
    evaluation,
    rehearsal,
    plan,
    isReplay,
    judgeModel,
    userModel,
    models: [...models],
    scenarioCount: names.size,
    checkedCount,
    scenariosDigest: digest.end(),
    unsafeTools: [...unsafeTools],
  };
}

function rehearsalOf(scenario: Scenario, base: Rehearsal, names: Set<string>): Rehearsal {
  try {
    if (names.has(scenario.name))
      throw invalid(['name'], reason('runs.duplicateScenario', { name: scenario.name }));
    names.add(scenario.name);
    const own = base.overriddenBy(scenario.overrides);
    if (own !== base) refuseSameTool(own);
    return own;
  } catch (error) {
    throw scenario.locate(error);
  }
}

function modelFor(part: 'judgeModel' | 'userModel', { locate }: Scenario, evaluation: Evaluation): Model {
  const model = evaluation[part] ?? evaluation.agent.model;
  if (model) return model;
  throw locate(invalid([], reason(part === 'judgeModel' ? 'runs.needsJudgeModel' : 'runs.needsUserModel')));
}

/** Warns of checks that name a tool which the agent is not offered. */
function checksThatMustFail(scenario: Scenario, rehearsal: Rehearsal): ReasonOrText[] {
  const reasons = checksOf(scenario).flatMap(({ tools }) =>
    tools.flatMap((tool) => rehearsal.whyNotOffered(tool) ?? []),
  );
  return reasons.map((why) => reason('runs.checkWillFail', { why }));
}

/** Counts a scenario in which a tool is answered otherwise than the plan's main table says. */
function countOverride(
  row: PlannedTool,
  usual: Set<string>,
  overridden: Map<string, Plan['overrides'][number]>,
  { overrides }: Scenario,
): void {
  const key = writeJson(row);
  if (usual.has(key) && !overrides.has(row.tool)) return;
  overridden.set(key, { ...row, scenarios: (overridden.get(key)?.scenarios ?? 0) + 1 });
}
