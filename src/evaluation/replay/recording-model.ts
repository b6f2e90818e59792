/** Wraps a model so that it answers as usual, and each exchange with it is recorded. */

import type { Model, ReplyListener } from '../../agent/model.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { english } from '../../definitions/reason.ts';
import { digestOf, type Exchange, nameFromVariable, type SavedReply, savedRequest } from './exchange.ts';

interface Listeners {
  onReply(exchange: Exchange): void;
  /** The model gave no reply, and not because the request was stopped. */
  onFailure(): void;
}

/** All that the loop needs of a model besides its replies. */
export function modelDetailsOf({ name, scripted, startsInReasoning, price }: Model): Omit<Model, 'reply'> {
  return { name, scripted, startsInReasoning, price };
}

/** The pieces of a reply are joined: where a stream was cut is chance, and a secret may span two pieces. */
export const recordingModel = (model: Model, { onReply, onFailure }: Listeners): Model => ({
  ...modelDetailsOf(model),
  async reply(request, listener) {
    const asked = savedRequest(model, request);
    let received: SavedReply = { text: '' };
    const both: ReplyListener = {
      text(piece) {
        received.text += piece;
        return listener.text(piece);
      },
      reasoning(piece) {
        if (received.text && !received.reasoning) received.textFirst = true;
        received.reasoning = (received.reasoning ?? '') + piece;
        return listener.reasoning(piece);
      },
      restart() {
        received = { text: '' };
        listener.restart();
      },
    };
    const end = await model.reply(request, both).catch((error: unknown) => {
      if (!request.signal?.aborted) onFailure();
      throw error;
    });
    const { calls, cutOff, usage, providerData } = end;
    const fault = end.fault && english(end.fault);
    const reply = { ...received, calls: calls.length > 0 ? calls : undefined, usage, providerData, fault };
    onReply({
      request: asked,
      reply: { ...reply, cutOff: cutOff || undefined, model: nameFromVariable(model) },
    });
    return end;
  },
});

/** The form of the random id that a call gets when its provider gave it none. */
const RANDOM_ID = /\bcall_[0-9a-f]{8}\b/g;

/** Replaces the random call ids of one attempt with ids made from the request, so that the file is the same each time. */
export function stableIds(): (exchange: Exchange) => Exchange {
  const ids = new Map<string, string>();
  const withStableIds = <Value>(value: Value): Value =>
    ids.size === 0 ? value : readJson(writeJson(value).replace(RANDOM_ID, (id) => ids.get(id) ?? id));
  return (exchange) => {
    const request = withStableIds(exchange.request);
    for (const [index, { id }] of (exchange.reply.calls ?? []).entries())
      if (id.match(RANDOM_ID) && !ids.has(id)) ids.set(id, `call_${digestOf([request.messages, index])}`);
    return { request, reply: withStableIds(exchange.reply) };
  };
}
