/** A model that answers as usual, while each exchange with it is taken down. */
import type { Model, ReplyListener } from '../../agent/model.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { digestOf, type Exchange, nameFromVariable, type SavedReply, savedRequest } from './exchange.ts';

interface Listeners {
  onReply(exchange: Exchange): void;
  /** The model gave no reply, and not because the request was stopped. */
  onFailure(): void;
}

/** All that the loop needs of a model besides its replies. */
export const faceOf = ({ name, scripted, startsInReasoning, price }: Model): Omit<Model, 'reply'> => ({
  name,
  scripted,
  startsInReasoning,
  price,
});

/** The pieces of a reply are joined: where a stream was cut is chance, and a secret may span two pieces. */
export const overheard = (model: Model, { onReply, onFailure }: Listeners): Model => ({
  ...faceOf(model),
  async reply(request, listener) {
    const asked = savedRequest(model, request);
    let heard: SavedReply = { text: '' };
    const both: ReplyListener = {
      text(piece) {
        heard.text += piece;
        return listener.text(piece);
      },
      reasoning(piece) {
        if (heard.text && !heard.reasoning) heard.textFirst = true;
        heard.reasoning = (heard.reasoning ?? '') + piece;
        return listener.reasoning(piece);
      },
      restart() {
        heard = { text: '' };
        listener.restart();
      },
    };
    const end = await model.reply(request, both).catch((error: unknown) => {
      if (!request.signal?.aborted) onFailure();
      throw error;
    });
    const { calls, cutOff, usage, providerData, fault } = end;
    const reply = { ...heard, calls: calls.length > 0 ? calls : undefined, usage, providerData, fault };
    onReply({
      request: asked,
      reply: { ...reply, cutOff: cutOff || undefined, model: nameFromVariable(model) },
    });
    return end;
  },
});

/** The form of the random id that a call gets when its provider gave it none. */
const RANDOM_ID = /\bcall_[0-9a-f]{8}\b/g;

/** For one attempt: puts ids that follow from the request in place of random ones, so that the file is the same each time. */
export function steadyIds(): (exchange: Exchange) => Exchange {
  const ids = new Map<string, string>();
  const steadied = <Value>(value: Value): Value =>
    ids.size === 0 ? value : readJson(writeJson(value).replace(RANDOM_ID, (id) => ids.get(id) ?? id));
  return (exchange) => {
    const request = steadied(exchange.request);
    for (const [index, { id }] of (exchange.reply.calls ?? []).entries())
      if (id.match(RANDOM_ID) && !ids.has(id)) ids.set(id, `call_${digestOf([request.messages, index])}`);
    return { request, reply: steadied(exchange.reply) };
  };
}
