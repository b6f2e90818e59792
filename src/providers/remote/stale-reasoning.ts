/**
 * Claude signs its thinking together with all that came before it, and refuses it once the instructions, the tools
 * or an earlier message have changed. OpenAI may refuse reasoning that it encrypted for another account.
 */

import { objectIn } from '../../definitions/json-parts.ts';
import type { Message } from '../../definitions/values.ts';
import { saidIn } from './failures.ts';
import type { SendRequest } from './model.ts';

const REFUSALS = [
  /invalid \W?signature\W? in \W?thinking/i,
  /bound to a different conversation/,
  /thinking.{0,80}cannot be modified/,
  /invalid_encrypted_content/,
];

const dataOf = (message: Message) => (message.role === 'assistant' ? message.providerData : undefined);
const isMarked = (message: Message) => objectIn(dataOf(message)).dropsEarlierReasoning;

const withoutDataBefore = (end: number, messages: Message[]): Message[] =>
  messages.map((message, index) =>
    index < end && dataOf(message) ? { ...message, providerData: undefined } : message,
  );

/**
 * After such a refusal, asks again without the reasoning of earlier replies. The new reply is marked, so that later
 * requests leave out the same reasoning: its own signature is valid only without that reasoning.
 */
export const withoutStaleReasoning =
  (sendRequest: SendRequest): SendRequest =>
  async (request, listener) => {
    const messages = withoutDataBefore(request.messages.findLastIndex(isMarked), request.messages);
    try {
      return await sendRequest({ ...request, messages }, listener);
    } catch (error) {
      if (!messages.some(dataOf) || !REFUSALS.some((refusal) => refusal.test(saidIn(error)))) throw error;
    }
    listener.restart();
    const end = await sendRequest({ ...request, messages: withoutDataBefore(Infinity, messages) }, listener);
    return { ...end, providerData: { ...objectIn(end.providerData), dropsEarlierReasoning: true } };
  };
