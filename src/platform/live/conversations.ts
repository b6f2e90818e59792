/** A conversation is one person's, with one agent. Nobody else can read it, not even an admin. */

import { closingMessage, type UnansweredStep } from '../../agent/unanswered.ts';
import type { ConversationView, LiveStep } from '../../definitions/api/live.ts';
import { reason, withWarnings } from '../../definitions/reason.ts';
import type { Call } from '../../definitions/records.ts';
import { quote } from '../../definitions/text.ts';
import type { Message } from '../../definitions/values.ts';
import { type SavedScenario, scenarioFrom } from '../../simulation/saved-scenario.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { conflict, Refusal } from '../refusal.ts';
import { newId, now } from '../store/ids.ts';
import { keyAfter, type Page, type PageRequest, pageOf } from '../store/pages.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Db, Tables } from '../store/tables.ts';
import { withdrawApprovals } from './approvals.ts';
import { recoverIfAbandoned } from './lease.ts';
import { openRecord } from './record.ts';
import { type Reader, readerFor, stepView } from './step-view.ts';
import type { StepRow } from './steps.ts';

export type ConversationRow = Tables['conversations'];

const LISTED = ['id', 'agent', 'title', 'step_count', 'created_at', 'updated_at'] as const;

const viewOf = (
  row: Pick<ConversationRow, (typeof LISTED)[number]>,
  { workspace, sealer }: Reader,
): ConversationView => ({
  id: row.id,
  agent: row.agent,
  title: workspace.origin.secrets.hideIn(sealer.open(row.title)),
  stepCount: row.step_count,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
});

export async function startConversation(
  platform: Platform,
  caller: Caller,
  agentName: string,
): Promise<ConversationView> {
  const reader = await readerFor(platform, caller);
  const { workspace, sealer } = reader;
  const agent = workspace.namedIn('agent', 'agents', agentName);
  const row: ConversationRow = {
    id: newId(),
    organisation_id: caller.organisationId,
    member_id: caller.id,
    agent_id: agent.id,
    agent: agent.name,
    title: sealer.seal(''),
    history: sealer.seal([]),
    step_count: 0,
    bytes: 0,
    created_at: now(),
    updated_at: now(),
  };
  await platform.db.insertInto('conversations').values(row).execute();
  return viewOf(row, reader);
}

export async function listConversations(
  platform: Platform,
  caller: Caller,
  page: PageRequest,
): Promise<Page<ConversationView>> {
  const [usedAt, lastId = ''] = keyAfter(page, /^\S+ \w+$/)?.split(' ') ?? [];
  const rows = await platform.db
    .selectFrom('conversations')
    .select(LISTED)
    .where('member_id', '=', caller.id)
    .$if(usedAt !== undefined, (query) =>
      query.where((row) => row(row.refTuple('updated_at', 'id'), '<', row.tuple(usedAt ?? '', lastId))),
    )
    .orderBy('updated_at', 'desc')
    .orderBy('id', 'desc')
    .limit(page.limit + 1)
    .execute();
  const reader = await readerFor(platform, caller);
  return pageOf(
    rows,
    page,
    ({ updated_at, id }) => `${updated_at} ${id}`,
    (row) => viewOf(row, reader),
  );
}

export async function ownConversation(db: Db, caller: Caller, id: string): Promise<ConversationRow> {
  const row = await db
    .selectFrom('conversations')
    .selectAll()
    .where('id', '=', id)
    .where('member_id', '=', caller.id)
    .executeTakeFirst();
  if (row) return row;
  throw new Refusal(404, 'not_found', reason('live.noSuchConversation', { id: quote(id, 80) }));
}

/** The one step of a conversation that has not ended, if there is one. */
export const unfinishedStep = (db: Db, conversationId: string): Promise<StepRow | undefined> =>
  db
    .selectFrom('live_steps')
    .selectAll()
    .where('conversation_id', '=', conversationId)
    .where('finished_at', 'is', null)
    .executeTakeFirst();

/** Its messages. Format 1 stored them with no last turn for a step that had no answer, so that is added. */
export async function historyOf(db: Db, conversation: ConversationRow, sealer: Sealer): Promise<Message[]> {
  const history = sealer.open<Message[]>(conversation.history);
  if ((history.at(-1)?.role ?? 'assistant') === 'assistant') return history;
  const last = await db
    .selectFrom('live_steps')
    .select(['status', 'record'])
    .where('conversation_id', '=', conversation.id)
    .where('status', 'in', ['aborted', 'failed', 'max_iterations', 'interrupted'])
    .orderBy('id', 'desc')
    .limit(1)
    .$narrowType<{ status: UnansweredStep['status'] }>()
    .executeTakeFirst();
  if (!last) return history;
  return [...history, closingMessage({ ...openRecord(last.record, sealer), status: last.status })];
}

/** The caller's conversation, after recovering any step of it whose process has died. */
export async function recoveredConversation(
  platform: Platform,
  caller: Caller,
  id: string,
): Promise<ConversationRow> {
  const row = await ownConversation(platform.db, caller, id);
  const step = await unfinishedStep(platform.db, id);
  if (step) await recoverIfAbandoned(platform, step);
  return row;
}

export async function readConversation(
  platform: Platform,
  caller: Caller,
  id: string,
): Promise<ConversationView & { steps: LiveStep[] }> {
  const row = await recoveredConversation(platform, caller, id);
  const steps = await platform.db
    .selectFrom('live_steps')
    .selectAll()
    .where('conversation_id', '=', id)
    .orderBy('id')
    .execute();
  const reader = await readerFor(platform, caller);
  return { ...viewOf(row, reader), steps: steps.map((step) => stepView(step, reader)) };
}

export async function deleteConversation(platform: Platform, caller: Caller, id: string): Promise<void> {
  await recoveredConversation(platform, caller, id);
  await platform.db.transaction().execute(async (trx) => {
    const step = await unfinishedStep(trx, id);
    if (step && step.status !== 'awaiting_approval') throw conflict(reason('live.conversationBusy'));
    await withdrawApprovals(trx, caller, 'conversation_id', id);
    await trx.deleteFrom('conversations').where('id', '=', id).execute();
  });
}

/** Stores nothing. It holds only the calls that the caller may see. */
export async function conversationAsScenario(
  platform: Platform,
  caller: Caller,
  id: string,
  name: string | undefined,
): Promise<SavedScenario> {
  const { title, steps } = await readConversation(platform, caller, id);
  const { workspace } = await readerFor(platform, caller);
  const seen = steps.map((step) => ({
    ...step,
    toolsUsed: step.toolsUsed.filter((call): call is Call => !('hidden' in call)),
  }));
  const { scenario, warningsData } = scenarioFrom(name ?? title, seen, workspace.origin.secrets);
  const hidden = new Set(
    steps.flatMap(({ toolsUsed }) => toolsUsed.flatMap((call) => ('hidden' in call ? call.tool : []))),
  );
  const leftOut = [...hidden].map((tool) => reason('simulation.hiddenCallsLeftOut', { tool }));
  return { scenario, ...withWarnings([...warningsData, ...leftOut]) };
}
