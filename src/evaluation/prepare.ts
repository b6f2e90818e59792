/** Reads a whole evaluation before any of it runs, and works out its plan. */

import type { Model } from '../agent/model.ts';
import { EnsayoError, invalid } from '../definitions/errors.ts';
import { writeJson } from '../definitions/json.ts';
import type { Plan, PlannedTool } from '../definitions/records.ts';
import type { Simulation } from '../definitions/simulation.ts';
import { listNames } from '../definitions/text.ts';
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
  /** The `numberedName` of each scenario that has one. */
  numberedNames: ReadonlyMap<string, string>;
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
  const departures = new Map<string, Plan['overrides'][number]>();
  const warnings = new Set(await warningsAbout(rehearsal));
  const unsafeTools = new Set<string>();
  const names = new Set<string>();
  const numberedNames = new Map<string, string>();
  const models = new Set(rehearsal.models);
  const digest = new Digest();
  let checkedCount = 0;
  let judgeModel: Model | undefined;
  let userModel: Model | undefined;

  for await (const scenario of evaluation.scenarios()) {
    const own = rehearsalOf(scenario, rehearsal, names);
    if (scenario.numberedName) numberedNames.set(scenario.name, scenario.numberedName);
    for (const warning of scenario.warnings ?? []) warnings.add(warning);
    refuseIdleChecks(scenario, own);
    digest.add(scenario.definition);
    if (checksOf(scenario).length > 0) checkedCount++;
    if (checksOf(scenario).some(({ needsJudge }) => needsJudge))
      judgeModel ??= modelFor('judgeModel', scenario, evaluation);
    if (scenario.user) userModel ??= modelFor('userModel', scenario, evaluation);
    const rows = own === rehearsal ? tools : rowsOf(own);
    for (const row of rows) if (row.mayWrite) unsafeTools.add(row.tool);
    for (const warning of futileChecks(scenario, own)) warnings.add(warning);
    if (own === rehearsal) continue;
    refuseIdleRules(own, evaluation, checkedRules, scenario);
    for (const model of own.models) models.add(model);
    for (const warning of await warningsAbout(own)) warnings.add(warning);
    for (const row of rows) countDeparture(row, usual, departures, scenario);
  }
  for (const model of [judgeModel, userModel]) if (model) models.add(model);
  if (names.size === 0 && !evaluation.isSelection)
    throw invalid(['scenarios'], 'There are no scenarios. Add at least one.');

  const plan = {
    tools,
    overrides: [...departures.values()],
    warnings: [...warnings],
    note: rehearsal.hasOutsideAgent ? `${NOT_COVERED} ${OWN_TOOLS_NOT_COVERED}` : NOT_COVERED,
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
    numberedNames,
  };
}

function rehearsalOf(scenario: Scenario, base: Rehearsal, names: Set<string>): Rehearsal {
  try {
    if (names.has(scenario.name))
      throw invalid(['name'], `Two scenarios are named "${scenario.name}". Rename one.`);
    names.add(scenario.name);
    const own = base.overriddenBy(scenario.overrides);
    if (own !== base) refuseSameTool(own);
    return own;
  } catch (error) {
    throw scenario.locate(error);
  }
}

const PARTS = { judgeModel: 'a judge', userModel: 'a simulated user' };

function modelFor(part: keyof typeof PARTS, { locate }: Scenario, evaluation: Evaluation): Model {
  const model = evaluation[part] ?? evaluation.agent.model;
  if (model) return model;
  const message = `This scenario needs ${PARTS[part]}, and the agent has no model. Give the evaluation a "${part}".`;
  throw locate(invalid([], message));
}

/** Checks whose result is settled before the agent has done anything. */
function futileChecks(scenario: Scenario, rehearsal: Rehearsal): string[] {
  const reasons = checksOf(scenario).flatMap(({ tools }) =>
    tools.flatMap((tool) => rehearsal.whyNotOffered(tool) ?? []),
  );
  return reasons.map((reason) => `A check will fail, since ${reason}`);
}

function countDeparture(
  row: PlannedTool,
  usual: Set<string>,
  departures: Map<string, Plan['overrides'][number]>,
  { overrides }: Scenario,
): void {
  const key = writeJson(row);
  if (usual.has(key) && !overrides.has(row.tool)) return;
  departures.set(key, { ...row, scenarios: (departures.get(key)?.scenarios ?? 0) + 1 });
}

/** Why a strict rehearsal would not start, if it would not. */
export function strictRefusal({ unsafeTools, plan, isReplay }: Prepared): EnsayoError | undefined {
  if (unsafeTools.length === 0) return undefined;
  const hasClaims = plan.tools.some(({ mayWrite, claimsReadOnly }) => mayWrite && claimsReadOnly);
  const names = listNames(unsafeTools);
  const refusal = isReplay
    ? `A strict rehearsal cannot start: outside a replay, it would really call ${names}. `
    : `A strict rehearsal cannot start: it would really call ${names}. `;
  return new EnsayoError(
    'strict_refusal',
    refusal +
      'Give each a simulated version, leave it out, or mark it "readOnly: true" if it changes nothing.' +
      (hasClaims
        ? ' On a connector, "trustReadOnly: true" confirms every action that its source calls read-only.'
        : ''),
  );
}

export function refuseUnsafe(...runs: Prepared[]): void {
  const refusal = runs.map(strictRefusal).find(Boolean);
  if (refusal) throw refusal;
}
