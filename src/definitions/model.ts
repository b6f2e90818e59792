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
}).describe('Per million tokens.');

const common = {
  temperature: z.number().min(0).optional(),
  maxTokens: z.int().min(1).optional().describe('The longest reply.'),
  contextTokens: z.int().min(1).optional().describe('How much the model can read and write in one request.'),
  startsInReasoning: z.boolean().optional().describe("The model's chat template has already opened <think>."),
  price: price.optional(),
};

const request = {
  headers: headers.optional(),
  timeoutMs: milliseconds.min(1).default(300_000).describe('The longest silence from the server.'),
  maxRetries: z.int().min(0).max(20).default(3),
  ...common,
};

const remote = {
  model: name,
  baseUrl: name.optional().describe("The server's address, with or without its version."),
  apiKey: secret.optional().describe("By default, the provider's usual environment variable."),
  extraBody: z.record(z.string(), json).optional().describe('Further fields for each request.'),
  ...request,
};

export const openaiCompatibleModel = settings({
  provider: z.literal('openai-compatible'),
  ...remote,
  baseUrl: name.describe('The address before /chat/completions; it usually ends in /v1.'),
  apiKey: secret.optional(),
});

export const openaiModel = settings({ provider: z.literal('openai'), ...remote });
export const anthropicModel = settings({ provider: z.literal('anthropic'), ...remote });
export const googleModel = settings({ provider: z.literal('google'), ...remote });

export const ollamaModel = settings({
  provider: z.literal('ollama'),
  ...remote,
  contextTokens: z.int().min(1).default(8192).describe('The size of the context, sent as num_ctx.'),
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
    .describe('A GGUF file, a folder of safetensors, or hf:OWNER/REPO.'),
  threads: z.int().min(1).optional(),
  parallel: z.int().min(1).max(64).optional().describe('How many replies are written at once.'),
  grammar: z.boolean().default(true).describe('Let the model write no call that is not valid.'),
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
  replies: z.array(z.union([z.string(), script])).min(1),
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
