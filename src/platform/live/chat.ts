/** Steps that run while their caller waits: in a conversation, or for the chat-completions route. */

import type { EventView, LiveStep } from '../../definitions/api/live.ts';
import { inMib } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import type { StepEvent } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { Message } from '../../definitions/values.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { conflict, Refusal } from '../refusal.ts';
import { now } from '../store/ids.ts';
import { refuseRepeat, turnKeys, withMissingTurns } from './client-history.ts';
import {
  type ConversationRow,
  historyOf,
  ownConversation,
  recoveredConversation,
  unfinishedStep,
} from './conversations.ts';
import { executeStep, type StepStart } from './execute-step.ts';
import { agentOf } from './fingerprint.ts';
import { newLease } from './lease.ts';
import { eventView, type Reader, readerFor, readStep } from './step-view.ts';
import { newStep, type StepRow } from './steps.ts';

export const MOST_STEPS = 200;
export const CONVERSATION_BYTES = 8 * 1024 * 1024;
const TITLE_CHARS = 80;

/** A step that has been accepted and stored. Call `run` at once, before its lease expires. */
export interface BegunStep {
  id: string;
  run(signal: AbortSignal, emit?: (event: EventView) => void): Promise<LiveStep>;
}

export async function beginMessage(
  platform: Platform,
  caller: Caller,
  id: string,
  input: string,
): Promise<BegunStep> {
  const conversation = await recoveredConversation(platform, caller, id);
  const reader = await readerFor(platform, caller);
  const { workspace, sealer } = reader;
  const agent = agentOf(workspace, conversation);
  if (!agent) throw conflict(reason('live.conversationAgentDeleted', { agent: conversation.agent }));
  const title = clip(workspace.origin.secrets.hideIn(input).trim().replace(/\s+/g, ' '), TITLE_CHARS);

  return platform.db.transaction().execute(async (trx) => {
    // Writing the row locks it, so of two messages at once the second sees the step of the first.
    await trx
      .updateTable('conversations')
      .set((row) => ({ step_count: row('step_count', '+', 1), updated_at: now() }))
      .$if(conversation.step_count === 0, (query) => query.set({ title: sealer.seal(title) }))
      .where('id', '=', id)
      .execute();
    const locked = await ownConversation(trx, caller, id);
    refuseUnlessFree(locked, await unfinishedStep(trx, id));
    const step: StepRow = {
      ...newStep(workspace, 'chat', agent, { input, startedBy: caller.name }, sealer),
      ...newLease(),
      conversation_id: id,
      member_id: caller.id,
    };
    await trx.insertInto('live_steps').values(step).execute();
    return begun(platform, reader, step, { history: await historyOf(trx, locked, sealer) });
  });
}

function refuseUnlessFree(
  { step_count, bytes, history }: ConversationRow,
  unfinished: StepRow | undefined,
): void {
  if (unfinished?.status === 'awaiting_approval')
    throw new Refusal(
      409,
      'awaiting_approval',
      reason('live.waitsForApproval', { id: unfinished.approval_id ?? '' }),
    );
  if (unfinished) throw new Refusal(409, 'step_under_way', reason('live.stepUnderWay'));
  if (step_count > MOST_STEPS || Math.max(bytes, history.length) >= CONVERSATION_BYTES)
    throw new Refusal(
      413,
      'conversation_full',
      reason('live.conversationFull', { count: MOST_STEPS, size: inMib(CONVERSATION_BYTES) }),
    );
}

export interface CompletionQuestion {
  agent: string;
  input: string;
  history: Message[];
  /** A request about the conversation, such as for a title. The agent's model answers it without tools. */
  isSideRequest: boolean;
  /** The client has sent it before, and got no response. */
  isRetry: boolean;
}

/** For a caller that keeps the conversation itself, and cannot take text back. */
export async function beginCompletion(
  platform: Platform,
  caller: Caller,
  { agent, input, history: given, isSideRequest, isRetry }: CompletionQuestion,
): Promise<BegunStep> {
  const reader = await readerFor(platform, caller);
  const { workspace, sealer } = reader;
  const key = isSideRequest
    ? undefined
    : turnKeys(agent, [...given, { role: 'user', content: input }]).at(-1);
  if (key && isRetry) await refuseRepeat(platform, caller, key);
  const history = isSideRequest ? given : await withMissingTurns(platform, caller, agent, given);
  const step: StepRow = {
    ...newStep(workspace, 'api', workspace.get('agents', agent), { input, startedBy: caller.name }, sealer),
    ...newLease(),
    member_id: caller.id,
    request_key: key ?? null,
  };
  await platform.db.insertInto('live_steps').values(step).execute();
  return begun(platform, reader, step, { history, isSideRequest });
}

const begun = (platform: Platform, reader: Reader, step: StepRow, start: StepStart): BegunStep => ({
  id: step.id,
  async run(signal, send) {
    const emit = send && ((event: StepEvent): void => send(eventView(event, reader)));
    const holdsUndeclaredText = step.source === 'api';
    await executeStep(platform, reader.workspace, step, start, { signal, emit, holdsUndeclaredText });
    return readStep(platform, reader.member, step.id);
  },
});
