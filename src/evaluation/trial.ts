/** A trial: two runs of one evaluation, to see whether a lighter agent is good enough. */
import type { Executor } from '../agent/tool.ts';
import type { Run, Trial } from '../definitions/records.ts';
import { count } from '../definitions/text.ts';
import { type Prepared, prepare } from './prepare.ts';
import type { Evaluation } from './scenario.ts';
import { compare, fewestScenarios } from './verdict.ts';

export interface PreparedTrial {
  baseline: Prepared;
  candidate: Prepared;
  margin: number;
  warnings: string[];
}

/** Both sides get the same scenarios, simulated versions and judge. */
export async function prepareTrial(
  evaluation: Evaluation,
  agent: Executor,
  margin: number,
): Promise<PreparedTrial> {
  const shared = {
    ...evaluation,
    judgeModel: evaluation.judgeModel ?? evaluation.agent.model,
    otherTools: [...evaluation.otherTools, ...evaluation.agent.tools, ...agent.tools],
  };
  const baseline = await prepare(shared, { trial: true });
  const candidate = await prepare({ ...shared, agent }, { trial: true });
  const needed = fewestScenarios(margin);
  const tooFew =
    `With ${count(baseline.scenarioCount, 'scenario')}, the verdict will probably be inconclusive: ` +
    `at this margin, two agents that never disagree need ${needed}.`;
  return { baseline, candidate, margin, warnings: baseline.scenarioCount < needed ? [tooFew] : [] };
}

export function concludeTrial({ margin, warnings }: PreparedTrial, baseline: Run, candidate: Run): Trial {
  const comparison = compare(baseline.attempts, candidate.attempts, margin);
  const [before, after] = [spentBy(baseline), spentBy(candidate)];
  const share = (key: keyof Trial['saving']): number | undefined => {
    const [was, is] = [before[key], after[key]];
    return was && is !== undefined ? 1 - is / was : undefined;
  };
  const saving = { cost: share('cost'), tokens: share('tokens'), time: share('time') };
  return { ...comparison, saving, warnings, baseline, candidate };
}

/** For each attempt that was carried out: an errored one is cheap, and would pass for a saving. */
function spentBy(run: Run): Trial['saving'] {
  const attempts = run.attempts.filter(({ status }) => status !== 'errored');
  if (attempts.length === 0) return {};
  const usages = attempts.flatMap(({ steps }) => steps.map(({ usage }) => usage));
  const each = (amounts: number[]): number =>
    amounts.reduce((sum, amount) => sum + amount, 0) / attempts.length;
  const tokens = each(usages.map(({ inputTokens, outputTokens }) => inputTokens + outputTokens));
  return {
    cost: usages.every(({ cost }) => cost !== undefined)
      ? each(usages.map(({ cost = 0 }) => cost))
      : undefined,
    // An outside agent reports none.
    tokens: tokens > 0 ? tokens : undefined,
    time: each(attempts.map(({ durationMs }) => durationMs)),
  };
}
