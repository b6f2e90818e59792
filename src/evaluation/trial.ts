/** A trial: two runs of one evaluation, to see whether a lighter agent is good enough. */

import type { Executor, Tool } from '../agent/tool.ts';
import { invalid } from '../definitions/errors.ts';
import { dataOrText, type ReasonOrText, reason, withData, withWarnings } from '../definitions/reason.ts';
import type { Plan, RunSource, Trial } from '../definitions/records.ts';
import { addUsage, noUsage } from '../definitions/usage.ts';
import { everyTool } from '../simulation/links.ts';
import { ToolIndex } from '../simulation/tool-index.ts';
import { type Prepared, prepare } from './prepare.ts';
import type { Evaluation } from './scenario.ts';
import { type CountsByScenario, compare, fewestScenarios } from './verdict.ts';

export type TrialSide = 'baseline' | 'candidate';

export interface PreparedTrial {
  baseline: Prepared;
  candidate: Prepared;
  margin: number;
  warnings: ReasonOrText[];
}

/** Both sides get the same scenarios, simulated versions, judge and simulated user. */
export async function prepareTrial(
  evaluation: Evaluation,
  { agent, agentName }: Pick<Evaluation, 'agent' | 'agentName'>,
  margin: number,
  { isReplay = false } = {},
): Promise<PreparedTrial> {
  const shared = {
    ...evaluation,
    judgeModel: evaluation.judgeModel ?? evaluation.agent.model,
    userModel: evaluation.userModel ?? evaluation.agent.model,
  };
  const prepareSide = (side: Evaluation, other: Executor): Promise<Prepared> =>
    prepare(
      { ...side, otherTools: [...side.otherTools, ...toolsOnlyOf(other, side.agent)] },
      { trial: true, isReplay },
    );
  const baseline = await prepareSide(shared, agent);
  const candidate = await prepareSide({ ...shared, agent, agentName }, evaluation.agent);
  refuseUneven(baseline.plan, candidate.plan);
  refuseUneven(candidate.plan, baseline.plan);
  const needed = fewestScenarios(margin);
  const { scenarioCount, checkedCount } = baseline;
  const uncheckedCount = scenarioCount - checkedCount;
  const warnings: ReasonOrText[] = [];
  if (uncheckedCount > 0)
    warnings.push(reason('runs.uncheckedInTrial', { count: uncheckedCount, total: scenarioCount }));
  if (checkedCount < needed) warnings.push(reason('runs.tooFewForVerdict', { count: checkedCount, needed }));
  return { baseline, candidate, margin, warnings };
}

/** The evaluation may name a tool of either agent. If both have a tool of one name, each uses its own. */
function toolsOnlyOf(other: Executor, own: Executor): Tool[] {
  const taken = new Set(new ToolIndex(own.tools).names);
  return [...everyTool(other.tools)].filter(({ name }) => !taken.has(name));
}

/** Refuses a name that is simulated for one agent and real for the other, which can happen in code. */
function refuseUneven({ tools: own }: Plan, { tools: others }: Plan): void {
  const namesOf = (rows: Plan['tools'], ...kinds: string[]): Set<string> =>
    new Set(rows.filter(({ answeredBy }) => kinds.includes(answeredBy)).map(({ tool }) => tool));
  const [simulated, real] = [namesOf(own, 'simulation', 'tool'), namesOf(own, 'real')];
  const uneven = [...namesOf(others, 'real')].find((name) => simulated.has(name) && !real.has(name));
  if (uneven !== undefined) throw invalid([], reason('runs.unevenTrial', { tool: uneven }));
}

export async function concludeTrial<Source extends Pick<RunSource, 'attempts' | 'replayed'>>(
  { margin, warnings }: Pick<PreparedTrial, 'margin' | 'warnings'>,
  baseline: Source,
  candidate: Source,
): Promise<Trial<Source>> {
  const [before, after] = [await readSide(baseline), await readSide(candidate)];
  const share = (key: keyof Trial['saving']): number | undefined => {
    const [was, is] = [before.spent[key], after.spent[key]];
    return was && is !== undefined ? 1 - is / was : undefined;
  };
  const isTimed = !baseline.replayed && !candidate.replayed;
  const firstError = before.firstError ?? after.firstError;
  return {
    ...compare(before.counts, after.counts, margin),
    saving: { cost: share('cost'), tokens: share('tokens'), time: isTimed ? share('time') : undefined },
    ...(firstError !== undefined && withData('firstError', firstError)),
    ...withWarnings(warnings),
    baseline,
    candidate,
  };
}

interface SideResults {
  counts: CountsByScenario;
  /** What the agent alone used for each attempt. Errored ones are left out, since they would look like a saving. */
  spent: Trial['saving'];
  firstError: ReasonOrText | undefined;
}

async function readSide(run: Pick<RunSource, 'attempts'>): Promise<SideResults> {
  const side: SideResults = { counts: new Map(), spent: {}, firstError: undefined };
  const usage = noUsage();
  let [completed, time, isPriced] = [0, 0, true];
  for await (const { scenario, status, error, errorData, steps, durationMs } of run.attempts()) {
    const counts = side.counts.get(scenario) ?? { passed: 0, failed: 0, errored: 0, unchecked: 0 };
    counts[status]++;
    side.counts.set(scenario, counts);
    if (error !== undefined) side.firstError ??= dataOrText(errorData, error);
    if (status === 'errored') continue;
    completed++;
    time += durationMs;
    for (const step of steps) addUsage(usage, step.usage);
    isPriced &&= steps.every((step) => step.usage.cost !== undefined);
  }
  if (completed === 0) return side;
  const tokens = usage.inputTokens + usage.outputTokens;
  side.spent = {
    cost: isPriced ? (usage.cost ?? 0) / completed : undefined,
    // An outside agent reports none.
    tokens: tokens > 0 ? tokens / completed : undefined,
    time: time / completed,
  };
  return side;
}
