import type { Executor, Tool } from '../agent/tool.ts';
import { EnsayoError, under, within } from '../definitions/errors.ts';
import type { Attempt, Plan, Run, RunSource, Trial } from '../definitions/records.ts';
import { withoutTranscript } from '../definitions/transcript.ts';
import { budgetFor } from '../evaluation/budget.ts';
import { Comparison } from '../evaluation/changes.ts';
import { type Prepared, prepare, refuseUnsafe } from '../evaluation/prepare.ts';
import { closingAfter, openTapes, type ReplayFiles, type Tapes } from '../evaluation/replay/tapes.ts';
import { RunTally, startOf } from '../evaluation/run-tally.ts';
import { jobsOf, type RunOptions, runJobs } from '../evaluation/runner.ts';
import type { Evaluation } from '../evaluation/scenario.ts';
import { select } from '../evaluation/select.ts';
import { concludeTrial, prepareTrial } from '../evaluation/trial.ts';
import { withWarnings } from '../evaluation/warnings.ts';
import { buildScenario } from '../project/build-scenario.ts';
import { buildOverrides } from '../project/build-simulation.ts';
import { codeOrigin, programSecrets } from '../project/origin.ts';
import { everyTool } from '../simulation/links.ts';
import type { Definition, RunDefinition, TrialDefinition } from './evaluation-settings.ts';
import { EXECUTOR, isAgent } from './handles.ts';
import { functionAgent } from './outside-agent.ts';
import { resolveTools } from './tool-list.ts';

export async function runOf(given: RunDefinition): Promise<Run> {
  const prepared = await prepare(await evaluationOf(given), { isReplay: given.replay !== undefined });
  if (given.strict) refuseUnsafe(prepared);
  const comparison = given.baseline && (await Comparison.with(sourceOf(given.baseline)));
  const budget = budgetFor(given.budget, prepared);
  const tapes = await tapesOf(prepared, given);
  const carryOut = (): Promise<Run> => run(prepared, given, { budget, comparison, tapes: tapes.forSide() });
  return closingAfter(
    tapes,
    carryOut,
    ({ cancelled }) => !cancelled,
    (message, stopped) => {
      Object.assign(stopped, withWarnings([...(stopped.warningsData ?? stopped.warnings), message]));
    },
  );
}

export async function planOf(given: Definition): Promise<Plan> {
  return (await prepare(await evaluationOf(given), { isReplay: given.replay !== undefined })).plan;
}

export async function trialOf(given: TrialDefinition): Promise<Trial> {
  const prepared = await prepareTrial(
    await evaluationOf(given),
    { agent: executorOf(given.candidate, 'candidate') },
    given.margin,
    { isReplay: given.replay !== undefined },
  );
  if (given.strict) refuseUnsafe(prepared.baseline, prepared.candidate);
  const budget = budgetFor(given.budget, prepared.baseline, prepared.candidate);
  const tapes = await tapesOf(prepared.baseline, given);
  const runSide = (side: 'baseline' | 'candidate'): Promise<Run> =>
    run(prepared[side], given, { budget, tapes: tapes.forSide(side) });
  const [baseline, candidate] = await closingAfter(
    tapes,
    async () => [await runSide('baseline'), await runSide('candidate')] as const,
    (runs) => runs.every(({ cancelled }) => !cancelled),
  );
  // Half a trial has no verdict.
  given.signal?.throwIfAborted();
  if (baseline.overBudget || candidate.overBudget)
    throw new EnsayoError(
      'over_budget',
      'The trial stopped at its budget, so it has no verdict. Give a larger one.',
    );
  return { ...(await concludeTrial(prepared, sourceOf(baseline), sourceOf(candidate))), baseline, candidate };
}

const sourceOf = (earlier: Run): RunSource => ({ ...earlier, attempts: () => earlier.attempts });

const tapesOf = (prepared: Prepared, files: ReplayFiles): Promise<Tapes> =>
  openTapes(prepared, files, { secrets: programSecrets, howToRecord: '"record" in place of "replay"' });

async function run(
  prepared: Prepared,
  { repeat, concurrency, signal, onAttempt, transcripts }: Definition,
  { budget, tapes, comparison }: Pick<RunOptions, 'budget' | 'tapes'> & { comparison?: Comparison },
): Promise<Run> {
  const tally = new RunTally(startOf(prepared, repeat), comparison);
  const inOrder: Attempt[] = [];
  const end = await runJobs(prepared, jobsOf(prepared, repeat), {
    concurrency,
    signal,
    budget,
    tapes,
    deservesRetry: comparison?.deservesRetry,
    spend: (usage, { position }) => tally.spend(position, usage),
    async sink(whole, { position }) {
      const attempt = transcripts ? whole : withoutTranscript(whole);
      inOrder[position] = attempt;
      tally.add(attempt, position);
      await onAttempt?.(attempt);
    },
  });
  // Attempts that were dropped leave gaps.
  return { ...tally.overview(end), attempts: inOrder.filter(Boolean) };
}

const executorOf = (agent: unknown, key: string): Executor =>
  isAgent(agent) ? agent[EXECUTOR] : within([key], () => functionAgent(agent));

async function evaluationOf(given: Definition): Promise<Evaluation> {
  const agent = executorOf(given.agent, 'agent');
  const otherTools = resolveTools(given.tools);
  const evaluation = {
    name: given.name,
    agent,
    judgeModel: given.judgeModel,
    userModel: given.userModel,
    otherTools,
    overrides: buildOverrides(given.simulations, codeOrigin()),
    leaveOut: given.leaveOut,
    strict: given.strict,
    secrets: programSecrets,
    scenarios: await scenariosOf(given.scenarios, [...agent.tools, ...otherTools]),
  };
  return select(evaluation, { only: given.only });
}

async function scenariosOf(
  scenarios: Definition['scenarios'],
  tools: Tool[],
): Promise<Evaluation['scenarios']> {
  const origin = codeOrigin();
  if (typeof scenarios === 'string') {
    const { scenarioFile } = await import('../project/files/scenario-file.ts');
    return scenarioFile(scenarios, origin, [...everyTool(tools)]);
  }
  const built = scenarios.map((each, index) =>
    buildScenario(each, origin, (error) => under(['scenarios', index], error)),
  );
  return () => built;
}
