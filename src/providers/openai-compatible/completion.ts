/** Reads a chat completion, streamed or whole. */

import type { IncomingMessage } from 'node:http';
import { createParser, type EventSourceParser } from 'eventsource-parser';
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { asText, isObject, type Json, type JsonObject, parseJson } from '../../definitions/json.ts';
import { listIn, objectIn, textIn } from '../../definitions/json-parts.ts';
import { limits } from '../../definitions/limits.ts';
import type { Reason } from '../../definitions/reason.ts';
import type { Usage } from '../../definitions/records.ts';
import type { NativeCall } from '../../definitions/values.ts';
import { newCallId } from '../remote/calls.ts';
import { tokensIn, usageFrom } from '../remote/counts.ts';
import { callsTooLong, errorInReply, filtered, notAReply, reportedError } from '../remote/failures.ts';
import { usedAllTokens, WIRE_LIMIT } from '../remote/model.ts';
import { chunkIn, type Progress, readStream, readWhole } from '../remote/read-body.ts';
import { faultInFinish } from '../remote/rejected-call.ts';
import { Reasoning } from './reasoning.ts';

/** Any other reason may mean that the reply is not whole. */
const NATURAL_END = /^(?:stop|stop_sequence|eos|eos_token|end_turn|tool_calls|tool_use|function_call)?$/i;
const FAILED_END = /error|abort|insufficient/i;

class Completion implements Progress {
  isOver = false;
  isDropped = false;
  #finishReason = '';
  #usage: Usage | undefined;
  #hasText = false;
  #callChars = 0;
  #writtenTokens = 0;
  #fault: Reason | undefined;
  readonly #reasoning = new Reasoning();
  readonly #calls: NativeCall[] = [];
  readonly #callsByIndex = new Map<Json, NativeCall>();
  readonly #listener: ReplyListener;

  constructor(listener: ReplyListener) {
    this.#listener = listener;
  }

  /** Takes one chunk of a stream, or a whole completion. */
  add(chunk: JsonObject): void {
    const choice = objectIn(listIn(chunk.choices)[0]);
    if (choice.finish_reason) {
      // OpenRouter passes Gemini's reason on beside its own.
      this.#fault ??= faultInFinish(`${choice.finish_reason} ${choice.native_finish_reason}`);
    }
    if (!this.#fault) {
      if (chunk.error || chunk.object === 'error') throw errorInReply(chunk);
      if (FAILED_END.test(textIn(choice.finish_reason))) throw errorInReply(choice);
    }
    if (isObject(chunk.usage)) this.#addUsage(chunk.usage);
    const part = objectIn(choice.delta ?? choice.message);
    this.#reasoning.add(part, part === choice.delta);
    this.#addReasoning(textIn(part.reasoning_content || part.reasoning));
    this.#addContent(part.content ?? part.refusal);
    for (const call of listIn(part.tool_calls)) this.#addCall(objectIn(call));
    if (choice.finish_reason) {
      this.#finishReason = textIn(choice.finish_reason);
      this.isOver = true;
    }
  }

  #addUsage(counts: JsonObject): void {
    const { prompt_tokens: input, completion_tokens: output, total_tokens: total } = counts;
    const details = objectIn(counts.prompt_tokens_details);
    // DeepSeek and Moonshot have names of their own for it.
    const cacheRead = details.cached_tokens ?? counts.prompt_cache_hit_tokens ?? counts.cached_tokens;
    const usage = usageFrom({ input, output, total, cacheRead, cacheWrite: details.cache_write_tokens });
    if (!usage) return;
    this.#usage = usage;
    this.#writtenTokens = tokensIn(output);
    this.#listener.usageSoFar?.(usage);
  }

  #addReasoning(text: string): void {
    if (text && !this.#listener.reasoning(text)) this.isDropped = true;
  }

  #addContent(content: Json | undefined): void {
    if (!content) return;
    if (typeof content === 'string') {
      this.#hasText = true;
      if (!this.#listener.text(content)) this.isDropped = true;
      return;
    }
    for (const block of listIn(content).map(objectIn)) {
      if (block.type === 'text') this.#addContent(block.text);
      const thoughts = Array.isArray(block.thinking)
        ? block.thinking.map((item) => objectIn(item).text)
        : [block.thinking];
      this.#addReasoning(thoughts.map(textIn).join(''));
    }
  }

  #addCall({ index = null, id, function: written, extra_content }: JsonObject): void {
    const { name, arguments: args } = objectIn(written);
    let call = this.#callsByIndex.get(index);
    // Some servers give every call the same index, or none. Then a new id, or a second name, starts a call.
    if (!call || (id ? id !== call.id : index === null && name && call.tool)) {
      call = { id: textIn(id) || newCallId(), tool: '', input: '' };
      this.#calls.push(call);
      this.#callsByIndex.set(index, call);
    }
    const input = asText(args ?? '');
    call.tool ||= textIn(name);
    call.input += input;
    if (extra_content) call.providerData = extra_content;
    this.#callChars += input.length + 1;
    if (this.#callChars > limits.replyChars) throw callsTooLong();
  }

  end(maxTokens: number | undefined): ReplyEnd {
    if (this.#fault) return { cutOff: false, calls: [], usage: this.#usage, fault: this.#fault };
    if (this.#finishReason === 'content_filter' && !this.#hasText) throw filtered(this.#finishReason);
    const calls = this.isDropped ? [] : this.#calls;
    const { echo } = this.#reasoning;
    return {
      cutOff: !NATURAL_END.test(this.#finishReason) || usedAllTokens(this.#writtenTokens, maxTokens),
      calls,
      usage: this.isDropped && !this.isOver ? undefined : this.#usage,
      providerData: echo && { echo },
    };
  }
}

/** A reply without an end is a failed request, never a short reply. */
export async function readCompletion(
  response: IncomingMessage,
  wantsStream: boolean,
  listener: ReplyListener,
  maxTokens: number | undefined,
): Promise<ReplyEnd> {
  const completion = new Completion(listener);
  const type = response.headers['content-type'] ?? '';
  const isStream = type.includes('event-stream') || (wantsStream && !/json|html/.test(type));
  if (isStream) await readStream(response, eventParser(completion), completion);
  else completion.add(completionIn(await readWhole(response)));
  return completion.end(maxTokens);
}

function completionIn(text: string): JsonObject {
  const body = objectIn(parseJson(text));
  if (!body.error && listIn(body.choices).length === 0) throw notAReply(text);
  return body;
}

function eventParser(completion: Completion): EventSourceParser {
  return createParser({
    maxBufferSize: WIRE_LIMIT,
    onError({ field, value = '' }) {
      if (field === 'error') throw reportedError(parseJson(value) ?? value);
    },
    onEvent({ event, data }) {
      if (completion.isDropped || data === '') return;
      if (data === '[DONE]') completion.isOver = true;
      else if (event === 'error') throw reportedError(parseJson(data) ?? data);
      else completion.add(chunkIn(data));
    },
  });
}
