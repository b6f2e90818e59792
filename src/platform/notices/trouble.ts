/** What went wrong in a run, in words that may leave the organisation. */
import { readJson } from '../../definitions/json.ts';
import type { Attempt } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import { batchOfAttempts } from '../runs/attempts.ts';
import { hiddenFrom } from '../runs/hidden-tools.ts';
import { detailsOf } from '../runs/run.ts';
import type { Db } from '../store/tables.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { EndedRun } from './news.ts';

export interface Trouble {
  /** The scenarios with an attempt that failed, and those with one that errored. */
  failed: string[];
  errored: string[];
  /** Why the run, or else its first errored attempt, could not be carried out. */
  reason: string | undefined;
}

export const OVER_BUDGET = 'It stopped at its budget.';

const LONGEST_REASON = 500;
const WITHHELD = 'Only the run shows the error, since it has a tool that not every builder may read.';
/** Any builder can point a notice at an address of their own, so it tells no more than every one of them may read. */
const ANY_BUILDER = { id: '', role: 'builder' } as const;

/** A scenario that passed its retry is no trouble. */
export async function troubleIn(
  db: Db,
  workspace: Workspace,
  { id: runId, error, changes }: EndedRun,
): Promise<Trouble> {
  const recovered = new Set(changes?.recovered);
  const { sharedTools } = await detailsOf(db, runId);
  const hasHidden = hiddenFrom(ANY_BUILDER, sharedTools, workspace).length > 0;
  const [first] = (await batchOfAttempts(db, runId, { after: -1, limit: 1, status: 'errored' })).attempts;
  const ofRun = error && (hasHidden && error !== OVER_BUDGET ? WITHHELD : error);
  const reason = ofRun ?? (first && reasonOf(first, hasHidden));
  return {
    failed: (await scenariosThat('failed', db, runId)).filter((name) => !recovered.has(name)),
    errored: await scenariosThat('errored', db, runId),
    reason: reason && clip(reason, LONGEST_REASON),
  };
}

function reasonOf({ error = '', steps, scripted }: Attempt, hasHidden: boolean): string {
  const last = steps.at(-1);
  const isOfTheModel = last?.status === 'errored';
  if (hasHidden) return isOfTheModel ? `A model could not answer. ${WITHHELD}` : WITHHELD;
  const isOfASimulatedVersion = last?.checks.some(({ reason }) => reason === error);
  // A scripted model quotes what it was told, and what a judge or a simulated user wrote may repeat an answer.
  return isOfASimulatedVersion || (isOfTheModel && !scripted) ? error : error.replace(/["{].*/s, '…');
}

async function scenariosThat(status: Attempt['status'], db: Db, runId: string): Promise<string[]> {
  const rows = await db
    .selectFrom('attempts')
    .select('counted')
    .where((is) => is.and({ run_id: runId, status }))
    .orderBy('position')
    .execute();
  return [...new Set(rows.map(({ counted }) => readJson<Pick<Attempt, 'scenario'>>(counted).scenario))];
}
