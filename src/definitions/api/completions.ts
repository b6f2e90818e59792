/** What the API answers under /v1, where each agent and flow is a model in OpenAI's format. */
import * as z from 'zod';

export const openAiModelSchema = z.object({
  id: z.string(),
  object: z.literal('model'),
  created: z.int(),
  owned_by: z.string(),
});

export const completionSchema = z.object({
  id: z.string(),
  object: z.literal('chat.completion'),
  created: z.int(),
  model: z.string(),
  choices: z.array(
    z.looseObject({ message: z.looseObject({ role: z.literal('assistant'), content: z.string() }) }),
  ),
  usage: z.object({ prompt_tokens: z.number(), completion_tokens: z.number(), total_tokens: z.number() }),
  ensayo: z.object({
    stepId: z.string(),
    scripted: z.boolean().optional(),
    sideRequest: z.boolean().optional(),
  }),
});

export type OpenAiModel = z.output<typeof openAiModelSchema>;
export type Completion = z.output<typeof completionSchema>;
