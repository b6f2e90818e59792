/** Checks a reply's calls against the agent's tools, and its answer against the output schema. */

import { type Json, parseJson, writeJson } from '../definitions/json.ts';
import type { Frame, ToolCall } from '../definitions/pending.ts';
import { type ReasonOrText, reason, sentences } from '../definitions/reason.ts';
import { quote } from '../definitions/text.ts';
import type { NativeCall } from '../definitions/values.ts';
import type { Reply } from './ask-model.ts';
import { IS_SCHEMA, isOwnSchema, listKeys, REPEATS_FEEDBACK, repeats, unnamedFault } from './feedback.ts';
import type { LoopSettings } from './loop.ts';
import { withNativeIds } from './protocol.ts';
import { readInput } from './reply/input.ts';
import { parseLooseJson, unfence } from './reply/loose-json.ts';
import { CUT_OFF, type Fault, type WrittenCall } from './reply/reading.ts';
import type { Schema } from './schema.ts';
import { inputFault, type Tool } from './tool.ts';
import { toolList } from './tool-names.ts';

export type Intent = { answer: string } | { calls: ToolCall[] } | Fault;

export interface AnswerSchema extends Schema {
  /** Gives the JSON in an answer that may say more, or undefined when the whole `reply` leaves that uncertain. */
  findAnswer?(answer: string, reply: string): string | undefined;
}

/** An agent's tools, by the name that a model writes. */
export class Toolset {
  readonly #byName = new Map<string, Tool>();
  /** Undefined where two names differ in letter case alone. */
  readonly #byLowerCase = new Map<string, Tool | undefined>();

  constructor(tools: readonly Tool[]) {
    for (const tool of tools) {
      const lower = tool.name.toLowerCase();
      this.#byName.set(tool.name, tool);
      this.#byLowerCase.set(lower, this.#byLowerCase.has(lower) ? undefined : tool);
    }
  }

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  find(written: string): Tool | undefined {
    const unquoted = /^(["'`])[\w-]+\1$/.test(written) ? written.slice(1, -1) : written;
    // gpt-oss and Gemma were trained to see their tools in these namespaces.
    const name = unquoted.replace(/^(?:functions|default_api)\./, '');
    return this.#byName.get(name) ?? this.#byLowerCase.get(name.toLowerCase());
  }

  readonly has = (written: string): boolean => this.find(written) !== undefined;
}

/** Sent to a model whose whole reply was an empty list of calls. */
export const ASK_FOR_ANSWER = 'No tool is needed, then. Reply to my last request in plain words.';

/**
 * Decides whether a reply is an answer, calls or a fault. `complaints` holds what was wrong with the step's earlier
 * replies, as the model was told it.
 */
export async function intentOf(
  reply: Reply,
  { behaviour, protocol, tools, outputSchema }: LoopSettings,
  frame: Frame,
  complaints: ReadonlySet<string>,
): Promise<Intent> {
  const intent = await understand(reply, tools, outputSchema);
  if ('answer' in intent && !outputSchema) {
    const { answer } = intent;
    const isRepeat = (complaint: string): boolean =>
      repeats(answer, complaint) || answer === behaviour.handleParseErrors;
    return [...complaints].some(isRepeat) ? REPEATS_FEEDBACK : intent;
  }
  if (!('calls' in intent) || reply.calls.length > 0) return intent;
  if (intent.calls.length > 0) {
    return protocol.name === 'native' ? { calls: withNativeIds(intent.calls, frame.messages) } : intent;
  }
  // A model that declines and says nothing is asked once for its answer. After that, its answer is empty.
  const mayAsk = frame.iterations < behaviour.maxIterations && !complaints.has(ASK_FOR_ANSWER);
  return mayAsk ? intent : understand({ ...reply, meaning: { answer: '' } }, tools, outputSchema);
}

async function understand(
  reply: Reply,
  tools: Toolset,
  outputSchema: AnswerSchema | undefined,
): Promise<Intent> {
  const { meaning } = reply;
  if (reply.fault) return { fault: reply.fault };
  if (reply.calls.length > 0) return reply.cutOff ? CUT_OFF : checkCalls(reply.calls.map(fromNative), tools);
  if ('calls' in meaning) return checkCalls(meaning.calls, tools);
  return 'answer' in meaning && outputSchema ? checkAnswer(meaning.answer, reply, outputSchema) : meaning;
}

function fromNative({ id, tool, input: text }: NativeCall): WrittenCall {
  const value = parseLooseJson(text);
  if (value !== undefined) return { tool, nativeId: id, input: { form: 'json', value } };
  return { tool, nativeId: id, input: text.trim() === '' ? { form: 'missing' } : { form: 'broken' } };
}

/** If one call is unreadable, none is made. */
async function checkCalls(written: WrittenCall[], tools: Toolset): Promise<Intent> {
  const calls: ToolCall[] = [];
  for (const call of written) {
    const checked = await checkCall(call, tools);
    if ('fault' in checked) {
      return written.length > 1 ? { fault: sentences(checked.fault, reason('replies.noneMade')) } : checked;
    }
    calls.push(checked);
  }
  return { calls };
}

async function checkCall(call: WrittenCall, tools: Toolset): Promise<ToolCall | Fault> {
  const tool = tools.find(call.tool);
  if (!tool) {
    const name = quote(call.tool, 80);
    if (tools.names.length === 0) return { fault: reason('replies.noTools', { name }) };
    return { fault: reason('replies.noSuchTool', { name, names: toolList(tools.names) }) };
  }
  const read = readInput(call.input, tool.input?.json);
  const fault = 'fault' in read ? read.fault : await faultIn(read.input, tool);
  if ('input' in read && !fault) {
    return { tool: tool.name, input: read.input, ...(call.nativeId && { nativeId: call.nativeId }) };
  }
  const invalid = reason('agent.invalidInput', { tool: tool.name, fault: fault ?? '' });
  return { fault: sentences(invalid, tool.input && listKeys(tool.input.json, 'arguments')) };
}

async function faultIn(input: Json, tool: Tool): Promise<ReasonOrText | undefined> {
  const schema = tool.input?.json;
  if (schema && isOwnSchema(input, schema)) return IS_SCHEMA;
  return (schema && unnamedFault(input, schema)) ?? inputFault(tool, input);
}

async function answerFault(value: Json | undefined, schema: Schema): Promise<ReasonOrText | undefined> {
  if (value === undefined) return reason('validation.notJson');
  return isOwnSchema(value, schema.json) ? IS_SCHEMA : (await schema.check(value)).fault;
}

async function checkAnswer(written: string, reply: Reply, schema: AnswerSchema): Promise<Intent> {
  const text = schema.findAnswer ? (schema.findAnswer(written, reply.text) ?? '') : unfence(written);
  const strict = parseJson(text);
  const value = strict === undefined && /^[{[]/.test(text) ? parseLooseJson(text) : strict;
  const fault = await answerFault(value, schema);
  if (!fault) return { answer: strict === undefined ? writeJson(value) : text };
  return { fault: sentences(reason('replies.invalidAnswer', { fault }), listKeys(schema.json, 'fields')) };
}
