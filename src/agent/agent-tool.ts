import { ModelError } from '../definitions/errors.ts';
import { failure } from '../definitions/failures.ts';
import { asText } from '../definitions/json.ts';
import type { StepEvent } from '../definitions/records.ts';
import { NestedModelError } from './call-tool.ts';
import { askingAs } from './model-hooks.ts';
import { executeTraced } from './spans.ts';
import type { Executor, Scope, Tool } from './tool.ts';

/** The scope for work whose answer is not the step's own, and so is not streamed. */
export function withoutAnswer(scope: Scope): Scope {
  const emit = (event: StepEvent): void => {
    if (event.type !== 'text' && event.type !== 'retract') scope.emit?.(event);
  };
  return { ...scope, emit: scope.emit && emit };
}

/** The fields that turn an agent into a tool. Its calls and tokens count in the caller's step. */
export function runsAgent(executor: Executor): Pick<Tool, 'executor' | 'execute'> {
  return {
    executor,
    async execute(input, { scope, signal, callId, resume }) {
      const start = resume ?? { input: asText(input), history: [] };
      const tool = scope.hooks && scope.ledger.toolsUsed.find(({ id }) => id === callId)?.tool;
      const hooks = askingAs(scope.hooks, { tool, node: undefined });
      const nested = { ...withoutAnswer(scope), signal, parentId: callId, hooks };
      const outcome = await executeTraced(executor, start, nested).catch((error: unknown) => {
        throw error instanceof ModelError ? new NestedModelError(error) : error;
      });
      if (outcome.pause) return outcome.pause;
      if (outcome.status === 'answered') return outcome.output;
      throw failure('agent.nestedNoAnswer', { why: outcome.error ?? '' });
    },
  };
}
