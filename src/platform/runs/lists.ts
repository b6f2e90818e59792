/** Pages of runs, trials and attempts, and single attempts and transcripts. Each is read by key, from an index. */
import type { PlacedAttempt, RunRow, TrialRow } from '../../definitions/api/runs.ts';
import { describeMissingTranscript } from '../../definitions/findings/attempt.ts';
import { readJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Attempt } from '../../definitions/records.ts';
import type { Transcript } from '../../definitions/transcript.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { forbidden, notFound, Refusal } from '../refusal.ts';
import { keyAfter, newestFirst, type Page, type PageRequest, pageById, toCursor } from '../store/pages.ts';
import type { Db } from '../store/tables.ts';
import { POSITION, type PositionedAttempt, readAttempts, spanOf } from './attempts.ts';
import { getRun, runsWithTotals } from './run.ts';
import { TRIAL_COLUMNS, trialsIn } from './trial.ts';
import { attemptViewFor, mayReadTranscripts, runRow, type ShowAttempt, trialRow } from './view.ts';

const ID = /^[0-9a-f]{32}$/;

/** The column and value that pick one evaluation's rows, or all the organisation's. */
async function ownerOf(
  { workspaces }: Platform,
  { organisationId }: Actor,
  evaluation: string | undefined,
): Promise<['organisation_id' | 'evaluation_id', string]> {
  if (evaluation === undefined) return ['organisation_id', organisationId];
  return ['evaluation_id', (await workspaces.current(organisationId)).get('evaluations', evaluation).id];
}

/** Newest first, without the runs of trials. */
export async function listRuns(
  platform: Platform,
  actor: Actor,
  request: PageRequest,
  evaluation?: string,
): Promise<Page<RunRow>> {
  const [column, owner] = await ownerOf(platform, actor, evaluation);
  const runs = await runsWithTotals(
    platform.db
      .selectFrom('runs')
      .where('trial_id', 'is', null)
      .where(column, '=', owner)
      .$call(newestFirst('id', request, ID)),
  );
  return pageById(runs, request, runRow);
}

export async function listTrials(
  platform: Platform,
  actor: Actor,
  request: PageRequest,
  evaluation?: string,
): Promise<Page<TrialRow>> {
  const [column, owner] = await ownerOf(platform, actor, evaluation);
  const rows = await platform.db
    .selectFrom('trials')
    .select(TRIAL_COLUMNS)
    .where(column, '=', owner)
    .$call(newestFirst('id', request, ID))
    .execute();
  const { items, next } = pageById(rows, request, (row) => row);
  return { items: (await trialsIn(platform.db, items)).map(trialRow), next };
}

const viewWithPosition = (view: ShowAttempt, { position, ...attempt }: PositionedAttempt): PlacedAttempt => ({
  ...view(attempt),
  position,
});

export async function listAttempts(
  platform: Platform,
  actor: Actor,
  runId: string,
  request: PageRequest & { status?: Attempt['status']; scenario?: string },
): Promise<Page<PlacedAttempt>> {
  const { db } = platform;
  const { id } = await getRun(db, actor, runId);
  const span = request.scenario === undefined ? { after: -1 } : await spanOf(db, id, request.scenario);
  const after = Math.max(span.after, Number(keyAfter(request, POSITION) ?? -1));
  const { attempts, hasMore } = await readAttempts(db, id, { ...request, ...span, after });
  const last = attempts.at(-1);
  const view = await attemptViewFor(platform, actor, id);
  return {
    items: attempts.map((attempt) => viewWithPosition(view, attempt)),
    next: last && hasMore ? toCursor(String(last.position)) : null,
  };
}

export async function readAttempt(
  platform: Platform,
  actor: Actor,
  runId: string,
  position: string,
): Promise<PlacedAttempt> {
  const { db } = platform;
  const { id } = await getRun(db, actor, runId);
  const wanted = { after: Number(position) - 1, limit: 1 };
  const [attempt] = POSITION.test(position) ? (await readAttempts(db, id, wanted)).attempts : [];
  if (attempt?.position === Number(position))
    return viewWithPosition(await attemptViewFor(platform, actor, id), attempt);
  throw notFound('attempt', `${id}/${position}`);
}

/** Undefined when there is no such attempt, and null when it has no transcript. */
export async function storedTranscript(
  db: Db,
  runId: string,
  position: number,
): Promise<Transcript | null | undefined> {
  const row = await db
    .selectFrom('attempts')
    .select('transcript')
    .where('run_id', '=', runId)
    .where('position', '=', position)
    .where('status', '!=', 'claimed')
    .executeTakeFirst();
  return row && readJson(row.transcript ?? 'null');
}

export async function readTranscript(
  platform: Platform,
  actor: Actor,
  runId: string,
  position: string,
): Promise<Transcript> {
  const { db } = platform;
  const { id } = await getRun(db, actor, runId);
  if (!(await mayReadTranscripts(platform, actor, id))) throw forbidden(reason('reports.transcriptWithheld'));
  const transcript = POSITION.test(position) ? await storedTranscript(db, id, Number(position)) : undefined;
  if (transcript === undefined) throw notFound('attempt', `${id}/${position}`);
  if (transcript === null) throw new Refusal(404, 'no_transcript', describeMissingTranscript());
  return transcript;
}
