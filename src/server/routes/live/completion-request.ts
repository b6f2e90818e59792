/** A request in the chat-completions format, as far as an agent can honour it. */
import * as z from 'zod';
import { invalid } from '../../../definitions/errors.ts';
import { writeJson } from '../../../definitions/json.ts';
import { settings } from '../../../definitions/parse.ts';
import { type Message, name } from '../../../definitions/values.ts';

/** The client's tools, how to sample, and notes for a provider. The agent has tools and settings of its own. */
const IGNORED = [
  ...['tools', 'functions'],
  ...[
    'temperature',
    'top_p',
    'top_k',
    'min_p',
    'seed',
    'stop',
    'max_tokens',
    'max_completion_tokens',
    'logit_bias',
  ],
  ...['frequency_penalty', 'presence_penalty', 'reasoning_effort', 'verbosity', 'prediction', 'top_logprobs'],
  ...['user', 'metadata', 'store', 'service_tier', 'safety_identifier', 'parallel_tool_calls'],
  ...['prompt_cache_key', 'prompt_cache_retention'],
];

const OWN_TOOLS = "An agent calls its own tools, and cannot call the client's. Remove this.";
const TEXT_ALONE = 'An agent takes and gives text alone. Remove this.';

/** A field that may be there only if it asks for nothing. */
const onlyAs = (harmless: unknown[], message: string): z.ZodType =>
  z
    .unknown()
    .refine((value) => [null, ...harmless].some((each) => writeJson(each) === writeJson(value)), message)
    .optional();

const part = z
  .looseObject({ type: z.string(), text: z.string().optional(), refusal: z.string().optional() })
  .refine(({ text, refusal }) => (text ?? refusal) !== undefined, TEXT_ALONE);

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
  n: onlyAs([1], 'An agent gives one answer, since each would make its calls again. Give 1, or remove this.'),
  tool_choice: onlyAs(['auto', 'none'], OWN_TOOLS),
  function_call: onlyAs(['auto', 'none'], OWN_TOOLS),
  web_search_options: onlyAs([], 'Give the agent the tool "web_search", and remove this.'),
  response_format: onlyAs([{ type: 'text' }], 'Give the agent an "outputSchema", and remove this.'),
  logprobs: onlyAs([false], 'An agent has no log probabilities to give. Remove this.'),
  modalities: onlyAs([['text']], TEXT_ALONE),
  audio: onlyAs([], TEXT_ALONE),
});

type Given = z.output<typeof message>;

const textOf = ({ content }: Given): string =>
  Array.isArray(content) ? content.map(({ text, refusal }) => text ?? refusal).join('\n') : (content ?? '');

const isInstruction = ({ role }: Given): boolean => role === 'system' || role === 'developer';

/** A conversation that was begun with another model may hold calls to the client's tools, and their results. */
const isToolUse = ({ role, tool_calls, function_call }: Given): boolean =>
  role === 'tool' || role === 'function' || Boolean(tool_calls?.length || function_call);

/** The client's instructions follow the agent's own, before all that was said: many models take them nowhere else. */
export function conversationIn(messages: Given[]): { input: string; history: Message[] } {
  const spoken = messages.filter((each) => !isInstruction(each));
  const last = spoken.pop();
  if (last?.role !== 'user' || textOf(last).trim() === '')
    throw invalid(['messages'], "End with a message of the user's that has some text.");
  const history = [
    ...messages.filter(isInstruction).map((each): Message => ({ role: 'system', content: textOf(each) })),
    ...spoken
      .filter((each) => !isToolUse(each))
      .map((each): Message => ({ role: each.role === 'user' ? 'user' : 'assistant', content: textOf(each) })),
  ];
  return { input: textOf(last), history: history.filter(({ content }) => content.trim() !== '') };
}
