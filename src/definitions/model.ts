import * as z from 'zod';
import { settings } from './parse.ts';
import { headers } from './tool-face.ts';
import { json, milliseconds, name, secret } from './values.ts';

const rate = z.number().min(0);

const price = settings({
  input: rate,
  output: rate,
  cachedInput: rate.optional().describe("For input read from the provider's cache. By default, as input."),
  cacheWrite: rate.optional().describe("For input written to the provider's cache. By default, as input."),
}).describe('Prices per million tokens. With them, usage has a cost.');

const common = {
  temperature: z
    .number()
    .min(0)
    .optional()
    .describe('As the provider defines it. On a local model the default is 0.'),
  maxTokens: z.int().min(1).optional().describe('The longest reply. On a local model the default is 1,024.'),
  contextTokens: z
    .int()
    .min(1)
    .optional()
    .describe(
      "The size of the model's context. A longer request is an error, and is never cut silently. On a local model the default is 8,192.",
    ),
  startsInReasoning: z
    .boolean()
    .optional()
    .describe(
      "Set it if the model's chat template has already opened <think>. Otherwise reasoning may be streamed as the answer and then taken back.",
    ),
  price: price.optional(),
};

const request = {
  headers: headers.optional(),
  timeoutMs: milliseconds.min(1).default(300_000).describe('The longest silence from the server.'),
  maxRetries: z
    .int()
    .min(0)
    .max(20)
    .default(3)
    .describe(
      'Further tries after a broken stream, a failed connection, or HTTP 408, 409 or 5xx. Each waits as long as the server asks, up to a minute.',
    ),
  ...common,
};

const remote = {
  model: name.describe("The provider's name for the model."),
  baseUrl: name.optional().describe("The server's address, with or without its version, such as /v1."),
  apiKey: secret
    .optional()
    .describe(
      'By default, the usual environment variable of the provider. The key is sent to whichever baseUrl you give, and "" sends none.',
    ),
  extraBody: z
    .record(z.string(), json)
    .optional()
    .describe(
      "Further fields for each request, as the provider's API spells them. Examples are { reasoning: { effort: low } } for openai, { thinking: { type: adaptive } } for anthropic, { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } } for google, and { think: false } for ollama.",
    ),
  ...request,
};

export const openaiCompatibleModel = settings({
  provider: z.literal('openai-compatible'),
  ...remote,
  baseUrl: name.describe('The address before /chat/completions; it usually ends in /v1.'),
  apiKey: secret.optional().describe('Without it, no key is sent.'),
});

export const openaiModel = settings({ provider: z.literal('openai'), ...remote });
export const anthropicModel = settings({ provider: z.literal('anthropic'), ...remote });
export const googleModel = settings({ provider: z.literal('google'), ...remote });

export const ollamaModel = settings({
  provider: z.literal('ollama'),
  ...remote,
  contextTokens: z
    .int()
    .min(1)
    .default(8192)
    .describe(
      'The size of the context, sent as num_ctx whatever the server is set to. Ollama would cut a longer prompt silently, so Ensayo also sends truncate: false and shift: false, and an overflow is an error.',
    ),
});

/** For a model of the AI SDK, which only the library can be given. */
export const aiSdkSettings = settings({
  providerOptions: z.record(z.string(), z.record(z.string(), json)).optional(),
  ...request,
});

export const DEFAULT_LOCAL_MODEL = 'hf:HuggingFaceTB/SmolLM3-3B:Q4_0';

export const localModel = settings({
  provider: z.literal('local'),
  model: name
    .default(DEFAULT_LOCAL_MODEL)
    .describe(
      'A GGUF file, a folder, hf:OWNER/REPO or hf:OWNER/REPO/file.gguf. A folder or a repository may end in :Q8_0 (the default), :Q4_0 or :F16. Its GGUF file in that quantisation is used if it has one, and otherwise its safetensors are converted.',
    ),
  threads: z
    .int()
    .min(1)
    .optional()
    .describe('The default, and the most, is the number of cores. Lower it on a busy machine.'),
  parallel: z
    .int()
    .min(1)
    .max(64)
    .optional()
    .describe(
      'How many replies are written at once. Each needs its own context, so the default is as many as fit in 40% of the free memory, up to 4.',
    ),
  grammar: z
    .boolean()
    .default(true)
    .describe(
      'The model can finish a call only with an offered tool and arguments of the right shape. This covers XML, and JSON in <tool_call>, and follows $ref, anyOf and allOf four levels deep. Other forms of call, and formats, patterns and ranges, are checked afterwards.',
    ),
  minConfidence: z
    .number()
    .min(0)
    .max(1)
    .default(0.5)
    .describe('How sure the model must be of required values that nobody gave it. 0 lets it guess.'),
  ...common,
});

const script = settings({
  when: name.describe("Text that the user's message contains."),
  replies: z.array(z.string()).min(1),
});

export const scriptedModel = settings({
  provider: z.literal('scripted'),
  replies: z
    .array(z.union([z.string(), script]))
    .min(1)
    .describe(
      'Each conversation goes through these in order, and starts again after the last. An item with when has its own replies for the messages that contain that text.',
    ),
  ...common,
});

export const model = z.discriminatedUnion('provider', [
  openaiCompatibleModel,
  openaiModel,
  anthropicModel,
  googleModel,
  ollamaModel,
  localModel,
  scriptedModel,
]);

export type Price = z.output<typeof price>;
export type ModelDefinition = z.output<typeof model>;
export type RemoteDefinition = Exclude<ModelDefinition, LocalDefinition | ScriptedDefinition>;
export type AiSdkSettings = z.output<typeof aiSdkSettings>;
export type RequestSettings = Omit<AiSdkSettings, 'providerOptions'>;
export type LocalDefinition = z.output<typeof localModel>;
export type ScriptedDefinition = z.output<typeof scriptedModel>;
export type ModelSettings = z.input<typeof model>;

export const isHubModel = (source: string): boolean => source.startsWith('hf:');
