import type { Executor, Tool } from '../agent/tool.ts';
import type { ExternalAgentDefinition } from '../definitions/external.ts';
import type { Origin } from './origin.ts';

export function externalAgent(
  _definition: ExternalAgentDefinition,
  _tools: readonly Tool[],
  _origin: Origin,
): Executor {
  throw new Error('Not built yet.');
}
