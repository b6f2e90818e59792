import type { Executor, Tool } from '../agent/tool.ts';
import type { ExternalAgentDefinition } from '../definitions/external.ts';
import type { Origin } from './origin.ts';
import { commandAgent } from './outside/command.ts';
import { outsideExecutor } from './outside/executor.ts';
import { throughGateway } from './outside/through-gateway.ts';
import { urlAgent } from './outside/url.ts';

/** An agent behind a command or a URL. */
export function externalAgent(
  definition: ExternalAgentDefinition,
  tools: readonly Tool[],
  origin: Origin,
): Executor {
  const { command, url = '', timeoutMs } = definition;
  const ask = command
    ? commandAgent({ ...definition, command }, origin)
    : urlAgent({ ...definition, url }, origin);
  const executor = outsideExecutor(
    { respond: throughGateway(ask), timeoutMs, secrets: origin.secrets },
    tools,
  );
  return { ...executor, makeup: { settings: [definition.command, definition.url, timeoutMs] } };
}
