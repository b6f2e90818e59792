/** An attempt's transcript, read only when it is asked for. */

import { describeMissingTranscript } from '../../definitions/findings/attempt.ts';
import { readJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Transcript } from '../../definitions/transcript.ts';
import type { Actor } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { forbidden, notFound, Refusal } from '../refusal.ts';
import type { Db } from '../store/tables.ts';
import { POSITION } from './attempts.ts';
import { getRun } from './run.ts';
import { mayReadTranscripts } from './view.ts';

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
