/** The contract between the loop and a provider. */

import type { ProtocolName } from '../definitions/agent.ts';
import { type Json, type JsonObject, writeJson } from '../definitions/json.ts';
import type { Price } from '../definitions/model.ts';
import type { Reason, ReasonOrText } from '../definitions/reason.ts';
import type { Usage } from '../definitions/records.ts';
import type { JsonSchema, Message, NativeCall } from '../definitions/values.ts';

export interface ToolSpec {
  name: string;
  description: string;
  /** Undefined for a tool that takes text. */
  input: JsonSchema | undefined;
}

export interface ModelRequest {
  protocol: ProtocolName;
  /** What to send. */
  messages: Message[];
  /** The conversation from which `messages` was made: without the prompt, and without its examples. */
  conversation: readonly Message[];
  /** With the XML protocol the prompt has them already; a provider may use them to hold the reply to them. */
  tools: readonly ToolSpec[];
  outputSchema: JsonSchema | undefined;
  /** On the XML protocol, nothing but its tags will be accepted. */
  strictFormat?: boolean;
  stream: boolean;
  signal: AbortSignal | undefined;
}

export interface ReplyListener {
  /** Takes the next piece of the reply. Returns false when the rest is not wanted. */
  text(piece: string): boolean;
  /** Takes reasoning that the provider sends apart from the reply. Returns as `text` does. */
  reasoning(piece: string): boolean;
  /** The request failed part of the way, and is being made again. */
  restart(): void;
  /** Takes the counts that a server gives while its reply is still coming. */
  usageSoFar?(usage: Usage): void;
}

export interface ReplyEnd {
  /** The token limit, or a filter, ended the reply. */
  cutOff: boolean;
  calls: NativeCall[];
  /** Undefined when the provider gave no figures. */
  usage: Usage | undefined;
  /** Kept with the reply, for the provider to find in later requests. */
  providerData?: Json;
  /** The provider could not read the call that the model wrote. It says why, in words meant for the model. */
  fault?: ReasonOrText;
  /** Set when Ensayo itself wrote the reasoning: the same words as a reason, which can be translated. */
  reasoningData?: Reason;
  /** It comes from a replay file, so no token was spent on it now. */
  replayed?: boolean;
}

export interface DownloadProgress {
  model: string;
  /** A download, unless it says otherwise. `wait` is for another process that is getting the same model. */
  stage?: 'download' | 'convert' | 'wait';
  doneBytes: number;
  totalBytes: number;
}

export interface Model {
  readonly name: string;
  /** Its name for people to read: with the value of any `${…}` in it, where that can be had. */
  shownName?(): string;
  /** What its project calls it. */
  readonly label?: string;
  /** Its address or its script, which distinguishes it from another model of the same name and settings. */
  readonly source?: unknown;
  readonly provider?: string;
  readonly scripted?: boolean;
  readonly startsInReasoning?: boolean;
  /** The protocol for an agent that names none. The default is XML. */
  readonly usualProtocol?: ProtocolName;
  readonly price?: Price;
  /** Those that shape a reply, as they were written: no `${…}` in them has been read. */
  readonly settings?: Json;
  /** Does beforehand what the first request would: reads its settings, downloads it, loads it. */
  prepare?(onProgress?: (progress: DownloadProgress) => void): Promise<void>;
  /** Rejects with a ModelError when no whole reply can be had. */
  reply(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd>;
}

const TEXT_INPUT: JsonSchema = {
  type: 'object',
  properties: { input: { type: 'string' } },
  required: ['input'],
};

/** Native calling knows only named arguments, so there a tool that takes text takes `{ input }`. */
export const parametersOf = ({ input }: ToolSpec): JsonSchema =>
  input ? { type: 'object', properties: {}, ...input } : TEXT_INPUT;

/** A tool as native calling describes it. */
export const signatureOf = (tool: ToolSpec) => ({
  name: tool.name,
  description: tool.description,
  parameters: parametersOf(tool),
});

/** A tool as OpenAI's format, Ollama and chat templates take it. */
export const asFunction = (tool: ToolSpec): JsonObject => ({ type: 'function', function: signatureOf(tool) });

const CHARS_PER_TOKEN = 4;

export const estimateTokens = (chars: number): number => Math.ceil(chars / CHARS_PER_TOKEN);

export function estimateInputTokens({ protocol, messages, tools }: ModelRequest): number {
  const toolChars = protocol === 'native' ? writeJson(tools).length : 0;
  return estimateTokens(messages.reduce((chars, message) => chars + message.content.length, toolChars));
}

export const estimateUsage = (request: ModelRequest, outputChars: number): Usage => ({
  inputTokens: estimateInputTokens(request),
  outputTokens: estimateTokens(outputChars),
  estimated: true,
});

export const shownNameOf = (model: Model | undefined): string | undefined =>
  model?.shownName?.() ?? model?.name;
