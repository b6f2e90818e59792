/**
 * A chat-completions client sends its own history, which lacks any step that gave it no answer. The model must still
 * learn of that step's calls, so the step is looked up by a hash of the user's messages up to it.
 */

import { createHash } from 'node:crypto';
import { closingMessage, isUnanswered } from '../../agent/unanswered.ts';
import type { StepStatus } from '../../definitions/api/live.ts';
import { writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Message } from '../../definitions/values.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { openRecord, type StepRecord } from './record.ts';

const MOST_LOOKED_UP = 200;
/** A client waits a few seconds at most before it tries again. */
const RETRY_MS = 30_000;

/** For each user message, a hash of all user messages up to it. Other messages get `undefined`. */
export function turnKeys(agent: string, messages: readonly Message[]): (string | undefined)[] {
  const hash = createHash('sha256').update(writeJson(agent));
  return messages.map(({ role, content }) =>
    role === 'user' ? hash.update(writeJson(content)).copy().digest('hex') : undefined,
  );
}

/** `history`, with what became of each request that the client has no whole answer to. */
export async function withMissingTurns(
  { db, sealer }: Platform,
  caller: Caller,
  agent: string,
  history: readonly Message[],
): Promise<Message[]> {
  const keys = turnKeys(agent, history);
  const wanted = keys.filter((key) => key !== undefined).slice(-MOST_LOOKED_UP);
  if (wanted.length === 0) return [...history];
  const unreplied = keys.filter((key, index) => key && history[index + 1]?.role !== 'assistant') as string[];
  const latest = db
    .selectFrom('live_steps')
    .select(({ fn }) => fn.max('id').as('id'))
    .where('member_id', '=', caller.id)
    .where('request_key', 'in', wanted)
    .groupBy('request_key');
  const rows = await db
    .selectFrom('live_steps')
    .select(['request_key', 'status', 'record'])
    .where('id', 'in', latest)
    .where((row) =>
      row.or([
        row('status', '=', 'aborted'),
        ...unreplied.slice(-MOST_LOOKED_UP).map((key) => row('request_key', '=', key)),
      ]),
    )
    .execute();

  const completed = [...history];
  // Go backwards, so that an insertion does not shift the indexes still to come.
  for (const [index, key] of [...keys.entries()].reverse()) {
    const step = key && rows.find(({ request_key }) => request_key === key);
    if (!step) continue;
    const record = openRecord(step.record, sealer);
    const next = history[index + 1];
    if (next?.role !== 'assistant') completed.splice(index + 1, 0, lastTurnOf(step.status, record));
    else if (record.partialOutput?.trim().startsWith(next.content.trim()))
      completed[index + 1] = lastTurnOf(step.status, { ...record, partialOutput: next.content });
  }
  return completed;
}

/** A step may have been answered after an approval. One that has not ended yet has lost its caller. */
const lastTurnOf = (status: StepStatus, record: StepRecord): Message =>
  status === 'answered'
    ? { role: 'assistant', content: record.output }
    : closingMessage({ ...record, status: isUnanswered(status) ? status : 'aborted' });

/** For a request that the client sends again by itself, because its connection broke or its time ran out. */
export async function refuseRepeat({ db, sealer }: Platform, caller: Caller, key: string): Promise<void> {
  const step = await db
    .selectFrom('live_steps')
    .select(['id', 'summary', 'finished_at'])
    .where('member_id', '=', caller.id)
    .where('request_key', '=', key)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!step) return;
  const { id, summary, finished_at } = step;
  const isRecent = finished_at === null || Date.now() - Date.parse(finished_at) < RETRY_MS;
  const isHarmless = finished_at !== null && openRecord(summary, sealer).toolsUsed.length === 0;
  if (!isRecent || isHarmless) return;
  const location = `/api/v1/steps/${id}`;
  const refusal = new Refusal(409, 'already_begun', reason('live.alreadyBegun', { location }));
  throw refusal.withHeaders({ location, 'x-should-retry': 'false' });
}
