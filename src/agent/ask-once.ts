import { agentBehaviour } from '../definitions/agent.ts';
import { parse, settings } from '../definitions/parse.ts';
import type { JsonSchema } from '../definitions/values.ts';
import { createExecutor } from './executor.ts';
import type { Model } from './model.ts';
import type { ModelHooks } from './model-hooks.ts';
import { type AgentResponse, runStep } from './step.ts';
import type { AnswerSchema } from './understand.ts';

const TRIES = 3;
const behaviourSchema = settings(agentBehaviour);

export interface Question {
  instructions: string;
  input: string;
  outputSchema: JsonSchema | undefined;
  findAnswer?: AnswerSchema['findAnswer'];
  signal: AbortSignal | undefined;
  hooks: ModelHooks | undefined;
}

/** One question to a model with no tools. A reply that does not fit is asked for again, a few times. */
export function askOnce(model: Model, question: Question): Promise<AgentResponse> {
  const { instructions, input, outputSchema, findAnswer, signal, hooks } = question;
  const behaviour = parse(behaviourSchema, { protocol: 'xml', maxIterations: TRIES, outputSchema });
  const agent = createExecutor({ behaviour, model, tools: [], findAnswer, instructions: () => instructions });
  return runStep(agent, input, [], { signal, hooks });
}
