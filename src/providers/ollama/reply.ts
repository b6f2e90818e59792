/** Reads Ollama's reply: one JSON object, or one on each line. */

import type { IncomingMessage } from 'node:http';
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { failure } from '../../definitions/failures.ts';
import { asText, type JsonObject, parseJson } from '../../definitions/json.ts';
import { listIn, objectIn, textIn } from '../../definitions/json-parts.ts';
import { limits } from '../../definitions/limits.ts';
import type { Usage } from '../../definitions/records.ts';
import type { NativeCall } from '../../definitions/values.ts';
import { newCallId } from '../remote/calls.ts';
import { usageFrom } from '../remote/counts.ts';
import { brokeOff, callsTooLong, errorInReply, notAReply } from '../remote/failures.ts';
import { usedAllTokens, WIRE_LIMIT } from '../remote/model.ts';
import { chunkIn, type Progress, readStream, readWhole } from '../remote/read-body.ts';
import { services } from '../remote/services.ts';

class OllamaReply implements Progress {
  isOver = false;
  isDropped = false;
  #doneReason = '';
  #usage: Usage | undefined;
  #thinking = '';
  #callChars = 0;
  #openLine = '';
  readonly #calls: NativeCall[] = [];
  readonly #listener: ReplyListener;

  constructor(listener: ReplyListener) {
    this.#listener = listener;
  }

  feed(text: string): void {
    const [first = '', ...others] = text.split('\n');
    this.#openLine += first;
    for (const next of others) {
      this.flush();
      this.#openLine = next;
    }
    if (this.#openLine.length > WIRE_LIMIT) throw failure('models.lineTooLong', { limit: WIRE_LIMIT });
  }

  /** Takes the line that is open as a whole one. */
  flush(): void {
    if (this.isOver || this.isDropped || this.#openLine.trim() === '') return;
    this.add(chunkIn(this.#openLine));
  }

  add(chunk: JsonObject): void {
    if (chunk.error) throw errorInReply(chunk, services.ollama);
    const { thinking, content, tool_calls: calls } = objectIn(chunk.message);
    this.#thinking += textIn(thinking);
    if (thinking && !this.#listener.reasoning(textIn(thinking))) this.isDropped = true;
    if (content && !this.#listener.text(textIn(content))) this.isDropped = true;
    for (const call of listIn(calls)) this.#addCall(objectIn(call));
    if (chunk.done !== true) return;

    this.isOver = true;
    this.#doneReason = textIn(chunk.done_reason);
    const { prompt_eval_count: input, eval_count: output, prompt_eval_cached_count: cacheRead } = chunk;
    this.#usage = usageFrom({ input, output, cacheRead });
  }

  #addCall({ id, function: written }: JsonObject): void {
    const { name, arguments: args } = objectIn(written);
    const input = asText(args ?? {});
    this.#calls.push({ id: textIn(id) || newCallId(), tool: textIn(name), input });
    this.#callChars += input.length;
    if (this.#callChars > limits.replyChars) throw callsTooLong();
  }

  end(maxTokens: number | undefined): ReplyEnd {
    const calls = this.isDropped ? [] : this.#calls;
    return {
      cutOff: !['stop', ''].includes(this.#doneReason) || usedAllTokens(this.#usage?.outputTokens, maxTokens),
      calls,
      usage: this.#usage,
      // Thinking models want their reasoning back with the calls that it led to.
      providerData: calls.length > 0 && this.#thinking ? { thinking: this.#thinking } : undefined,
    };
  }
}

export async function readReply(
  response: IncomingMessage,
  wantsStream: boolean,
  listener: ReplyListener,
  maxTokens: number | undefined,
): Promise<ReplyEnd> {
  const reply = new OllamaReply(listener);
  if (wantsStream && !response.headers['content-type']?.includes('html')) {
    await readStream(response, reply, reply);
    return reply.end(maxTokens);
  }
  const text = await readWhole(response);
  const body = objectIn(parseJson(text));
  if (!body.error && !body.message) throw notAReply(text);
  reply.add(body);
  if (!reply.isOver) throw brokeOff(failure('models.notDone'));
  return reply.end(maxTokens);
}
