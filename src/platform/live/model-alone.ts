import { createExecutor } from '../../agent/executor.ts';
import type { Executor } from '../../agent/tool.ts';
import { agentBehaviour } from '../../definitions/agent.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { parse, settings } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';

/** With no tools, the native protocol adds nothing to the messages that it is given. */
const BEHAVIOUR = parse(settings(agentBehaviour), { protocol: 'native', maxIterations: 2 });

/** An agent's model, without the agent's tools, instructions or output schema. A flow gives its first agent's. */
export function modelAlone({ model }: Executor): Executor {
  if (model) return createExecutor({ behaviour: BEHAVIOUR, model, tools: [], instructions: () => '' });
  throw new EnsayoError('no_model', reason('live.noModelForSideRequest'));
}
