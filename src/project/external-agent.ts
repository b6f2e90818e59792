import { Secrets } from '../agent/secrets.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import { inRehearsal } from '../context/rehearsal.ts';
import { reasonOf } from '../definitions/errors.ts';
import type { ExternalAgentDefinition } from '../definitions/external.ts';
import { CallFailure } from '../definitions/failures.ts';
import { randomKey } from '../definitions/random-key.ts';
import type { ServedTool } from '../gateway/served-tools.ts';
import type { Origin } from './origin.ts';
import { commandAgent } from './outside/command.ts';
import { type AskOutsideAgent, type OutsideAgent, outsideExecutor } from './outside/executor.ts';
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

/** Lends a step's tools to an agent in another process, at an address of that step's own. */
function throughGateway(ask: AskOutsideAgent): OutsideAgent['respond'] {
  return async ({ messages, tools, signal }) => {
    const { serveOverHttp } = await import('../gateway/http.ts');
    // Kept apart from the program's secrets, which would otherwise grow with every step.
    const address = new Secrets();
    const key = address.add(randomKey());
    const served = tools.map(
      (tool): ServedTool => ({
        ...tool,
        call: (input, callSignal) => tool.call(address.hideInJson(input), callSignal),
      }),
    );
    const gateway = await serveOverHttp(served, { port: 0, key, isLive: !inRehearsal() });
    try {
      signal.throwIfAborted();
      const reply = await ask({ messages, signal, toolsUrl: address.add(gateway.url) });
      return { ...reply, text: address.hideIn(reply.text) };
    } catch (error) {
      throw new CallFailure(address.hideInReason(reasonOf(error)));
    } finally {
      await gateway.close();
    }
  };
}
