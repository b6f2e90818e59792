/** Mistral takes only call ids of nine letters and digits. Such an id suits every other provider too. */

import type { Message } from '../../../definitions/values.ts';
import type { SendRequest } from '../model.ts';

const SHORT_ID = /^[a-zA-Z0-9]{9}$/;

/** Other ids are numbered in the order in which they come, so that each request still extends the one before it. */
export const withShortCallIds =
  (sendRequest: SendRequest): SendRequest =>
  (request, listener) => {
    const sentIds = new Map<string, string>();
    const taken = new Set<string>();
    const shorten = (id: string): string => {
      const known = sentIds.get(id);
      if (known) return known;
      let short = id;
      for (let number = taken.size; !SHORT_ID.test(short) || taken.has(short); number++)
        short = `call${number.toString(36).padStart(5, '0')}`;
      sentIds.set(id, short);
      taken.add(short);
      return short;
    };
    const messages = request.messages.map((message): Message => {
      if (message.role === 'tool') return { ...message, callId: shorten(message.callId ?? '') };
      if (message.role !== 'assistant' || !message.calls) return message;
      return { ...message, calls: message.calls.map((call) => ({ ...call, id: shorten(call.id) })) };
    });
    return sendRequest({ ...request, messages }, listener);
  };
