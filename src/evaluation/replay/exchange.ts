/** A request and its reply, as a replay file knows them. */

import { createHash } from 'node:crypto';
import * as z from 'zod';
import { type Model, type ModelRequest, shownNameOf } from '../../agent/model.ts';
import type { Secrets } from '../../agent/secrets.ts';
import { type Json, toJson, writeJson } from '../../definitions/json.ts';
import type { SavedMessage } from '../../definitions/message-change.ts';
import { savedMessageSchema } from '../../definitions/records/transcript.ts';
import { json } from '../../definitions/values.ts';

export const savedReply = z.strictObject({
  text: z.string(),
  reasoning: z.string().optional(),
  /** The text began before the reasoning did, which matters to a model that starts in reasoning. */
  textFirst: z.literal(true).optional(),
  calls: savedMessageSchema.shape.calls,
  cutOff: z.literal(true).optional(),
  usage: z
    .object({
      inputTokens: z.number().min(0),
      outputTokens: z.number().min(0),
      cachedInputTokens: z.number().min(0).optional(),
      cacheWriteTokens: z.number().min(0).optional(),
      estimated: z.boolean().optional(),
    })
    .optional(),
  providerData: json.optional(),
  fault: z.string().optional(),
  /** The model that wrote it, where the request has only a variable for its name. */
  model: z.string().optional(),
});

export type SavedReply = z.output<typeof savedReply>;

export interface SavedRequest {
  /** The model, its settings, the protocol, the tools and the output schema. */
  setup: Json;
  /** The system message that opens the request. Empty when there is none. */
  prompt: string;
  messages: SavedMessage[];
}

export interface Exchange {
  request: SavedRequest;
  reply: SavedReply;
}

/** A message's `providerData` is left out: it came with an earlier reply, and is saved there. */
export function savedMessages(request: ModelRequest): { prompt?: string; messages: SavedMessage[] } {
  const messages = request.messages.map(
    (message): SavedMessage => ({
      role: message.role,
      content: message.content,
      calls:
        'calls' in message ? message.calls?.map(({ id, tool, input }) => ({ id, tool, input })) : undefined,
      callId: 'callId' in message ? message.callId : undefined,
    }),
  );
  const prompt = messages[0]?.role === 'system' ? messages.shift()?.content : undefined;
  return { prompt, messages };
}

export function savedRequest({ name, settings }: Model, request: ModelRequest): SavedRequest {
  const { protocol, outputSchema } = request;
  const tools = request.tools.map(({ name, description, input }) => ({ name, description, input }));
  const { prompt = '', messages } = savedMessages(request);
  return { setup: toJson({ model: name, settings, protocol, tools, outputSchema }), prompt, messages };
}

/** The name that a model has from a variable. Undefined if it has none, or the variable is not set. */
export function nameFromVariable(model: Model): string | undefined {
  const shown = shownNameOf(model);
  return shown === model.name ? undefined : shown;
}

/** Only what came from outside is searched, so that a secret such as "user" cannot break the format. */
export function hideInRequest({ setup, prompt, messages }: SavedRequest, secrets: Secrets): SavedRequest {
  return {
    setup: secrets.hideInJson(setup),
    prompt: secrets.hideIn(prompt),
    messages: messages.map((message) => hideInMessage(message, secrets)),
  };
}

export const hideInMessage = (
  { role, content, calls, callId }: SavedMessage,
  secrets: Secrets,
): SavedMessage => ({
  role,
  content: secrets.hideIn(content),
  calls: hideInCalls(calls, secrets),
  callId: callId && secrets.hideIn(callId),
});

export function hideInExchange({ request, reply }: Exchange, secrets: Secrets): Exchange {
  const { text, reasoning, textFirst, calls, cutOff, usage, providerData, fault, model } = reply;
  return {
    request: hideInRequest(request, secrets),
    reply: {
      text: secrets.hideIn(text),
      reasoning: reasoning && secrets.hideIn(reasoning),
      textFirst,
      calls: hideInCalls(calls, secrets),
      cutOff,
      usage,
      providerData: providerData && secrets.hideInJson(providerData),
      fault: fault && secrets.hideIn(fault),
      model: model && secrets.hideIn(model),
    },
  };
}

export const hideInCalls = (list: SavedReply['calls'], secrets: Secrets): SavedReply['calls'] =>
  list?.map(({ id, tool, input }) => ({
    id: secrets.hideIn(id),
    tool: secrets.hideIn(tool),
    input: secrets.hideIn(input),
  }));

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(writeJson(value)).digest('hex').slice(0, 16);
