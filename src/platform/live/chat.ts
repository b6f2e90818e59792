/** Steps that are carried out while their caller waits: in a conversation, or for the chat-completions route. */
import { inMib } from '../../definitions/limits.ts';
import type { StepEvent } from '../../definitions/records.ts';
import { clip } from '../../definitions/text.ts';
import type { Message } from '../../definitions/values.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { conflict, Refusal } from '../refusal.ts';
import { now } from '../store/ids.ts';
import { type Beginning, carryOut } from './carry-out.ts';
import { refuseRepeat, turnKeys, withMissingTurns } from './client-history.ts';
import {
  type ConversationRow,
  historyOf,
  ownConversation,
  settledConversation,
  unfinishedStep,
} from './conversations.ts';
import { agentOf } from './fingerprint.ts';
import { taken } from './hold.ts';
import { readerFor, readStep } from './reading.ts';
import { type EventView, eventView, type Reader, type StepView } from './step-view.ts';
import { newStep, type StepRow } from './steps.ts';

export const MOST_STEPS = 200;
export const CONVERSATION_BYTES = 8 * 1024 * 1024;
const TITLE_CHARS = 80;

/** A step that has been let in and stored. It has to be carried out at once. */
export interface BegunStep {
  id: string;
  carryOut(signal: AbortSignal, emit?: (event: EventView) => void): Promise<StepView>;
}

export async function beginMessage(
  platform: Platform,
  caller: Caller,
  id: string,
  input: string,
): Promise<BegunStep> {
  const conversation = await settledConversation(platform, caller, id);
  const reader = await readerFor(platform, caller);
  const { workspace, sealer } = reader;
  const agent = agentOf(workspace, conversation);
  if (!agent)
    throw conflict(`The agent "${conversation.agent}" has been deleted. Start another conversation.`);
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
      ...{ conversation_id: id, member_id: caller.id, ...taken() },
    };
    await trx.insertInto('live_steps').values(step).execute();
    return begun(platform, caller, reader, step, { history: await historyOf(trx, locked, sealer) });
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
      `This conversation waits for the approval ${unfinished.approval_id}. Have it approved, or refuse it, first.`,
    );
  if (unfinished)
    throw new Refusal(
      409,
      'step_under_way',
      'The agent is still at work on the last message. Send this once that step has ended.',
    );
  if (step_count > MOST_STEPS || Math.max(bytes, history.length) >= CONVERSATION_BYTES)
    throw new Refusal(
      413,
      'conversation_full',
      `A conversation holds ${MOST_STEPS} steps or ${inMib(CONVERSATION_BYTES)}, and this one is full. Start another.`,
    );
}

export interface CompletionQuestion {
  agent: string;
  input: string;
  history: Message[];
  /** It is about the conversation and no turn of it, so the agent's model answers alone. */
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
    ...{ member_id: caller.id, request_key: key ?? null, ...taken() },
  };
  await platform.db.insertInto('live_steps').values(step).execute();
  return begun(platform, caller, reader, step, { history, isSideRequest });
}

const begun = (
  platform: Platform,
  caller: Caller,
  reader: Reader,
  step: StepRow,
  beginning: Beginning,
): BegunStep => ({
  id: step.id,
  async carryOut(signal, send) {
    const emit = send && ((event: StepEvent): void => send(eventView(event, reader)));
    const holdsUndeclaredText = step.source === 'api';
    await carryOut(platform, reader.workspace, step, beginning, { signal, emit, holdsUndeclaredText });
    return readStep(platform, caller, step.id);
  },
});
