import { createExecutor } from '../agent/executor.ts';
import type { Model } from '../agent/model.ts';
import { narrate } from '../agent/narrate.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import { type AgentBehaviour, agentBehaviour } from '../definitions/agent.ts';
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
  const executor = createExecutor({
    behaviour,
    model,
    tools,
    instructions: () => origin.expand(behaviour.instructions ?? '').trim(),
    observe: behaviour.verbose ? showOnStandardError : undefined,
  });
  return { ...executor, makeup: makeupOf(behaviour) };
}

function makeupOf(behaviour: AgentBehaviour): Executor['makeup'] {
  const { instructions, prompt, examples, verbose: _verbose, ...others } = behaviour;
  // A whole definition may have been given, with its model and tools.
  const settings = Object.entries(others).filter(([key]) => key in agentBehaviour);
  return { instructions: { instructions, prompt, examples }, settings: Object.fromEntries(settings) };
}
