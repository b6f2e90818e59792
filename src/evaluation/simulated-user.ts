/** A model plays a user who has a goal. */

import { askOnce } from '../agent/ask-once.ts';
import type { Model } from '../agent/model.ts';
import { askingAs } from '../agent/model-hooks.ts';
import { reasonOf } from '../definitions/errors.ts';
import { failure } from '../definitions/failures.ts';
import { writeJson } from '../definitions/json.ts';
import { reason } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import type { Conversation } from './conversation.ts';
import type { SimulatedUser } from './scenario.ts';

const DONE = /\[done\]/gi;

const instructionsFor = ({ goal, persona }: SimulatedUser): string =>
  [
    'You play a person who is writing to an assistant. You are not the assistant.',
    persona && `Who you are: ${persona}`,
    `What you want: ${goal}`,
    'You are given the conversation so far as a JSON list. Answer with your next message to the assistant, and ' +
      'nothing else. Keep it short. Give details when you are asked for them, and make up none.',
    'When you have what you want, or it is clear that you will not get it, answer [DONE].',
  ]
    .filter(Boolean)
    .join('\n\n');

/** The user sees what a person would: the answers, and none of the calls. */
async function nextTurn(
  user: SimulatedUser,
  model: Model,
  conversation: Conversation,
): Promise<{ message: string; isDone: boolean }> {
  const { signal, hooks } = conversation.context;
  const input = writeJson(conversation.said);
  const response = await askOnce(model, {
    instructions: instructionsFor(user),
    input,
    outputSchema: undefined,
    signal,
    hooks: askingAs(hooks, { role: 'user' }),
  });
  conversation.scripted ||= response.scripted === true;
  if (response.status !== 'answered')
    throw failure('checks.userGaveNoMessage', { reply: quote(response.raw) });
  const rest = response.output.replace(DONE, '');
  const message = rest.replace(/^\s*User:/, '').trim();
  if (message === '' && conversation.steps.length === 0) throw failure('checks.userSaidNothing');
  return { message, isDone: message === '' || rest !== response.output };
}

/** A fault of the user's model says nothing about the agent, so it makes the attempt errored. */
export async function playUser(user: SimulatedUser, model: Model, conversation: Conversation): Promise<void> {
  let isDone = false;
  try {
    while (!isDone && !conversation.isOver && conversation.steps.length < user.maxSteps) {
      const turn = await nextTurn(user, model, conversation);
      isDone = turn.isDone;
      // "Yes, go ahead. [DONE]" still has to reach the agent.
      if (turn.message !== '') await conversation.step(turn.message, []);
    }
  } catch (error) {
    conversation.error = reason('checks.userFailed', { cause: reasonOf(error) });
  }
  if (!isDone && !conversation.isOver)
    conversation.context.state.warn(reason('checks.userStopped', { count: user.maxSteps }));
  await conversation.judgeWhole(user.checks);
}
