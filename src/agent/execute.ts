import { tracer } from '../context/tracing.ts';
import { stepSpan } from './spans.ts';
import type { Executor, Scope, Start, StepOutcome } from './tool.ts';

/** Every step of an agent starts here, so that each one is traced. */
export function execute(executor: Executor, start: Start, scope: Scope): Promise<StepOutcome> {
  if (!tracer) return executor.execute(start, scope);
  // A nested agent goes by the name of the tool that it is.
  const name = scope.ledger.toolsUsed.find(({ id }) => id === scope.parentId)?.tool;
  return tracer.span(stepSpan(tracer, executor, start, name), () => executor.execute(start, scope));
}
