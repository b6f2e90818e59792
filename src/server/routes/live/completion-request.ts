/** A request in the chat-completions format, as far as an agent can honour it. */

import * as z from 'zod';
import { invalid } from '../../../definitions/errors.ts';
import { writeJson } from '../../../definitions/json.ts';
import { failsWith, settings } from '../../../definitions/parse.ts';
import { type Reason, reason } from '../../../definitions/reason.ts';
import { type Message, name } from '../../../definitions/values.ts';
import type { Workspace } from '../../../platform/workspace/workspace.ts';

/** The client's tools, how to sample, and notes for a provider. The agent has tools and settings of its own. */
const IGNORED = [
  'tools',
  'functions',
  'temperature',
  'top_p',
  'top_k',
  'min_p',
  'seed',
  'stop',
  'max_tokens',
  'max_completion_tokens',
  'logit_bias',
  'frequency_penalty',
  'presence_penalty',
  'reasoning_effort',
  'verbosity',
  'prediction',
  'top_logprobs',
  'user',
  'metadata',
  'store',
  'service_tier',
  'safety_identifier',
  'parallel_tool_calls',
  'prompt_cache_key',
  'prompt_cache_retention',
];

const OWN_TOOLS = reason('requests.clientTools');
const TEXT_ALONE = reason('requests.textOnly');

/** A field that an agent cannot honour. It is accepted only with a value that changes nothing. */
const onlyAs = (harmless: unknown[], refusal: Reason): z.ZodType =>
  z
    .unknown()
    .refine(
      (value) => [null, ...harmless].some((each) => writeJson(each) === writeJson(value)),
      failsWith(refusal),
    )
    .optional();

const part = z
  .looseObject({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() })
  .refine(({ text, refusal }) => (text ?? refusal) !== undefined, failsWith(TEXT_ALONE));

const message = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: z.union([z.string(), z.array(part)]).nullish(),
  tool_calls: z.array(z.unknown()).nullish(),
  function_call: z.unknown().optional(),
});

export const completionRequest = settings({
  ...Object.fromEntries(IGNORED.map((key) => [key, z.unknown().optional().describe('Ignored.')])),
  model: name.describe('The name of an agent or a flow.'),
  messages: z.array(message).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().nullish() }).nullish(),
  n: onlyAs([1], reason('requests.oneAnswer')),
  tool_choice: onlyAs(['auto', 'none'], OWN_TOOLS),
  function_call: onlyAs(['auto', 'none'], OWN_TOOLS),
  web_search_options: onlyAs([], reason('requests.useWebSearch')),
  response_format: onlyAs([{ type: 'text' }], reason('requests.useOutputSchema')),
  logprobs: onlyAs([false], reason('requests.noLogProbabilities')),
  modalities: onlyAs([['text']], TEXT_ALONE),
  audio: onlyAs([], TEXT_ALONE),
});

type ClientMessage = z.output<typeof message>;

const textOf = ({ content }: ClientMessage): string =>
  Array.isArray(content) ? content.map(({ text, refusal }) => text ?? refusal).join('\n') : (content ?? '');

const isInstruction = ({ role }: ClientMessage): boolean => role === 'system' || role === 'developer';

/** A conversation that was begun with another model may hold calls to the client's tools, and their results. */
const isToolUse = ({ role, tool_calls, function_call }: ClientMessage): boolean =>
  role === 'tool' || role === 'function' || Boolean(tool_calls?.length || function_call);

/** The client's system messages are moved to the start of the history, since many models accept them nowhere else. */
export function conversationIn(messages: ClientMessage[]): { input: string; history: Message[] } {
  const spoken = messages.filter((each) => !isInstruction(each));
  const last = spoken.pop();
  if (last?.role !== 'user' || textOf(last).trim() === '')
    throw invalid(['messages'], reason('requests.endWithUser'));
  const history = [
    ...messages.filter(isInstruction).map((each): Message => ({ role: 'system', content: textOf(each) })),
    ...spoken
      .filter((each) => !isToolUse(each))
      .map((each): Message => ({ role: each.role === 'user' ? 'user' : 'assistant', content: textOf(each) })),
  ];
  return { input: textOf(last), history: history.filter(({ content }) => content.trim() !== '') };
}

const NO_TOOLS = /:no-tools$/;

/**
 * Chat clients ask the model of a conversation for its title, tags and the like. Such a side request quotes the
 * conversation, so an agent could do again what was asked there. By default nothing marks one but its wording.
 * These are the ways in which its last message begins.
 */
const OPENINGS = [
  // Open WebUI: titles, tags, follow-ups, search queries, image prompts and autocompletion. It also puts
  // retrieved documents before a real turn under this heading, and that asks for a response.
  /^### Task:\s(?!\s*Respond to the user query).*\n<chat_history>/s,
  // Open WebUI: a note's title, compaction, a call's emoji, merged responses, memory, and the choice of its own tools.
  /^### Task:\s+Generate a concise\b.{0,20} title\b/,
  /^### Task:\s+Summarize the conversation history\b/,
  /^Your task is to reflect the speaker's likely facial expression\b/,
  /^You have been provided with a set of responses from various models\b/,
  /^Review the completed conversation turn\b/,
  /^History:\n[A-Z]+: """/,
  // LibreChat: a structured title, and summaries.
  /^Analyze this conversation and provide:\s+1\. The detected language\b/,
  /^Hold on, before you continue I need you to write me a checkpoint\b/,
  /^Hold on again, update your checkpoint\b/,
  // Any client: a first sentence that asks for the conversation's title.
  /^(?:please )?(?:generate|create|write|provide|suggest) an? [^.\n]{0,60}\btitle\b[^.\n]{0,40} (?:this|the|our)(?: following| above)? (?:conversation|chat)\b/i,
];

/** Open WebUI's choice of its own tools, in a first turn. "Query:" alone could be anyone's message. */
const choosesClientsTools = (input: string, history: Message[]): boolean =>
  input.startsWith('Query: ') &&
  history.some(({ role, content }) => role === 'system' && /^Available Tools: /m.test(content));

export function readsAsSideRequest({ input, history }: { input: string; history: Message[] }): boolean {
  const text = input.trimStart();
  return OPENINGS.some((opening) => opening.test(text)) || choosesClientsTools(text, history);
}

/** `NAME:no-tools` stands for NAME, unless an agent has that very name. */
export const agentNamedBy = (model: string, workspace: Workspace): string =>
  workspace.find('agents', model) ? model : model.replace(NO_TOOLS, '');
