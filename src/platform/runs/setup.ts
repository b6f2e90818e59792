/** What a run keeps of the definitions that it started with, and how it is prepared from that alone. */
import { invalid } from '../../definitions/errors.ts';
import { DEFAULT_MARGIN } from '../../definitions/evaluation.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { type Prepared, prepare } from '../../evaluation/prepare.ts';
import type { Evaluation } from '../../evaluation/scenario.ts';
import { select } from '../../evaluation/select.ts';
import { prepareTrial, type TrialSide } from '../../evaluation/trial.ts';
import type { Assembly } from '../../project/assemble.ts';
import { modelNamed } from '../../project/origin.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import type { Platform } from '../platform.ts';
import { notFound } from '../refusal.ts';
import { assemble, evaluationIn } from '../workspace/assembly.ts';
import { type Snapshot, snapshotOf } from '../workspace/snapshot.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** Without a model or an agent, the candidate is the baseline. */
export interface TrialTerms {
  model?: string;
  agent?: string;
  margin?: number;
}

/** It holds secrets, so it is stored sealed. */
export interface Setup {
  snapshot: Snapshot;
  /** The keys of the entries that all others were reached from. */
  roots: string[];
  evaluation: string;
  only?: string[];
  trial?: TrialTerms;
}

/** A run that is in no trial has only a baseline. */
export interface PreparedSides {
  baseline: Prepared;
  candidate?: Prepared;
  /** About the trial as a whole. */
  warnings: ReasonOrText[];
}

export const sideOf = (
  { baseline, candidate = baseline }: PreparedSides,
  side: TrialSide | undefined,
): Prepared => (side === 'candidate' ? candidate : baseline);

export function setupOf(
  workspace: Workspace,
  evaluation: Entry,
  { only, trial }: Pick<Setup, 'only' | 'trial'>,
): Setup {
  const roots = [evaluation];
  if (trial?.model !== undefined) roots.push(workspace.namedIn('model', 'models', trial.model));
  if (trial?.agent !== undefined) roots.push(workspace.namedIn('agent', 'agents', trial.agent));
  const snapshot = snapshotOf(workspace, roots);
  return { snapshot, roots: roots.map(keyOf), evaluation: evaluation.name, only, trial };
}

export async function readSetup({ db, sealer }: Platform, runId: string): Promise<Setup | undefined> {
  const row = await db
    .selectFrom('run_details')
    .select('setup')
    .where('run_id', '=', runId)
    .executeTakeFirst();
  if (!row) throw notFound('run', runId);
  return row.setup === null ? undefined : sealer.open<Setup>(row.setup);
}

/** `amend` may change the evaluation before it is planned. */
export async function prepareSetup(
  platform: Platform,
  workspace: Workspace,
  { snapshot, evaluation: name, only, trial }: Setup,
  amend = async (evaluation: Evaluation): Promise<Evaluation> => evaluation,
): Promise<PreparedSides> {
  const assembly = await assemble(platform, workspace, snapshot);
  const evaluation = select(await amend(evaluationIn(snapshot, assembly, name)), { only });
  if (!trial) return { baseline: await prepare(evaluation), warnings: [] };
  return prepareTrial(evaluation, candidateOf(evaluation, assembly, trial), trial.margin ?? DEFAULT_MARGIN);
}

function candidateOf(
  evaluation: Evaluation,
  assembly: Assembly,
  { model, agent: agentName = evaluation.agentName ?? '' }: TrialTerms,
): Pick<Evaluation, 'agent' | 'agentName'> {
  if (model === undefined) return { agent: assembly.agent(agentName), agentName };
  const agent = assembly.changedAgent(agentName, { model: modelNamed(model, assembly.origin, ['model']) });
  if (agent.model) return { agent, agentName };
  throw invalid(['model'], reason('runs.noModelToReplace', { name: agentName }));
}
