/** Starts runs and trials. */
import { DEFAULT_MARGIN } from '../../definitions/evaluation.ts';
import { writeJson } from '../../definitions/json.ts';
import { withWarnings } from '../../definitions/reason.ts';
import type { Plan } from '../../definitions/records.ts';
import { baselineIn } from '../../evaluation/history.ts';
import { startOf } from '../../evaluation/overview.ts';
import { noTotals } from '../../evaluation/totals.ts';
import type { TrialSide } from '../../evaluation/trial.ts';
import type { Caller } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { holdUploads, uploadHashesIn } from '../files/sweep.ts';
import type { Platform } from '../platform.ts';
import { newId } from '../store/ids.ts';
import type { Trx } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { admitFor, type RunRequest } from './admit.ts';
import { type SharedTool, sharedToolsIn } from './hidden-tools.ts';
import { runsBefore } from './history.ts';
import { insertPartitions, scheduleBatches } from './partitions.ts';
import type { StartedBy, StoredRun } from './run.ts';
import { type PreparedSides, type Setup, setupOf, sideOf, type TrialTerms } from './setup.ts';
import type { StoredTerms } from './trial.ts';

/** Enough to fill the slots of eight workers. */
export const DEFAULT_CONCURRENCY = 128;
export const MOST_CONCURRENCY = 1000;

export interface NewRun {
  run: StoredRun;
  plan: Plan;
  sharedTools: SharedTool[];
  sealedSetup: string | null;
  /** The hashes of the files that it needs. */
  uploads?: string[];
}

interface Admitted {
  workspace: Workspace;
  entry: Entry;
  setup: Setup;
  sides: PreparedSides;
  request: RunRequest;
  startedBy: StartedBy;
}

export const blankRun = (workspace: Workspace, entry: Entry): Omit<StoredRun, 'header'> => ({
  id: newId(),
  organisationId: workspace.organisation.id,
  evaluationId: entry.id,
  trialId: null,
  status: 'queued',
  round: 1,
  isPartial: false,
  isOverBudget: false,
  budget: null,
  finishedAt: null,
});

export function newRun(
  { sealer }: Platform,
  { workspace, entry, setup, sides, request, startedBy }: Admitted,
  trial?: { id: string; side: TrialSide },
): NewRun {
  const prepared = sideOf(sides, trial?.side);
  const { id: _id, plan, partial = false, ...start } = startOf(prepared, request.repeat);
  const concurrency = Math.min(request.concurrency, start.planned);
  const run = {
    ...blankRun(workspace, entry),
    trialId: trial?.id ?? null,
    isPartial: partial,
    header: { ...start, startedBy, concurrency, side: trial?.side },
    budget: request.budget ?? prepared.evaluation.budget ?? null,
  };
  return {
    run,
    plan,
    sharedTools: sharedToolsIn(setup),
    sealedSetup: sealer.seal(setup),
    uploads: uploadHashesIn(setup.snapshot),
  };
}

/** No worker takes the run up until its batches are scheduled. */
export async function insertRun(
  trx: Trx,
  { run, plan, sharedTools, sealedSetup, uploads = [] }: NewRun,
): Promise<void> {
  const baseline = await baselineIn(() => runsBefore(trx, run));
  await trx
    .insertInto('runs')
    .values({
      id: run.id,
      organisation_id: run.organisationId,
      evaluation_id: run.evaluationId,
      trial_id: run.trialId,
      status: run.status,
      round: run.round,
      is_partial: run.isPartial ? 1 : 0,
      is_over_budget: 0,
      facts: writeJson({ ...run.header, baselineId: baseline?.id }),
      budget: writeJson(run.budget),
      tally: writeJson(noTotals()),
    })
    .execute();
  await trx
    .insertInto('run_details')
    .values({
      run_id: run.id,
      plan: writeJson(plan),
      shared_tools: writeJson(sharedTools),
      setup: sealedSetup,
    })
    .execute();
  await holdUploads(trx, run.id, uploads);
  await insertPartitions(trx, run);
}

async function admitted(
  platform: Platform,
  caller: Caller,
  name: string,
  request: RunRequest,
  trial?: TrialTerms,
): Promise<Admitted> {
  const workspace = await platform.workspaces.current(caller.organisationId);
  const entry = workspace.get('evaluations', name);
  const setup = setupOf(workspace, entry, { only: request.only, trial });
  const sides = await admitFor(caller, platform, workspace, setup, request);
  const startedBy: StartedBy = { type: 'member', id: caller.id, name: caller.name };
  return { workspace, entry, setup, sides, request, startedBy };
}

export async function startRun(
  platform: Platform,
  caller: Caller,
  name: string,
  request: RunRequest,
): Promise<{ id: string }> {
  const made = newRun(platform, await admitted(platform, caller, name, request));
  await platform.db.transaction().execute(async (trx) => {
    await insertRun(trx, made);
    await scheduleBatches(platform, trx, made.run);
  });
  return { id: made.run.id };
}

/** The candidate's run waits for the baseline's to finish. */
export async function startTrial(
  platform: Platform,
  caller: Caller,
  name: string,
  { model, agent, margin = DEFAULT_MARGIN, ...request }: RunRequest & TrialTerms,
): Promise<{ id: string } & Pick<StoredTerms, 'warnings' | 'warningsData'>> {
  const asked = await admitted(platform, caller, name, request, { model, agent, margin });
  const id = newId();
  const baseline = newRun(platform, asked, { id, side: 'baseline' });
  const candidate = newRun(platform, asked, { id, side: 'candidate' });
  const warnings = withWarnings(asked.sides.warnings);
  const terms: StoredTerms = { model, agent, margin, ...warnings };
  await platform.db.transaction().execute(async (trx) => {
    await trx
      .insertInto('trials')
      .values({
        id,
        organisation_id: caller.organisationId,
        evaluation_id: asked.entry.id,
        baseline_id: baseline.run.id,
        candidate_id: candidate.run.id,
        terms: writeJson(terms),
      })
      .execute();
    await insertRun(trx, baseline);
    await insertRun(trx, candidate);
    await scheduleBatches(platform, trx, baseline.run);
  });
  return { id, ...warnings };
}
