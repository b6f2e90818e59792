import { createExecutor } from '../agent/executor.ts';
import type { Model } from '../agent/model.ts';
import { narrate } from '../agent/narrate.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import type { AgentBehaviour } from '../definitions/agent.ts';
import type { StepEvent } from '../definitions/records.ts';
import type { Origin } from './origin.ts';

/** A nested agent's events pass through each agent above it, and are to be shown once. */
const shown = new WeakSet<StepEvent>();

function showOnStandardError(event: StepEvent): void {
  const line = narrate(event);
  if (!line || shown.has(event)) return;
  shown.add(event);
  process.stderr.write(`${line}\n`);
}

export function buildAgent(
  behaviour: AgentBehaviour,
  model: Model,
  tools: readonly Tool[],
  origin: Origin,
): Executor {
  return createExecutor({
    behaviour,
    model,
    tools,
    instructions: () => origin.expand(behaviour.instructions ?? '').trim(),
    observe: behaviour.verbose ? showOnStandardError : undefined,
  });
}
