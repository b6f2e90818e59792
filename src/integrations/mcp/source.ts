/** An MCP server as the source of a connector. The SDK is loaded only when the server is first needed. */

import { expectSecrets, type Vault } from '../../agent/secrets.ts';
import { inRehearsal } from '../../context/rehearsal.ts';
import { invalid } from '../../definitions/errors.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import { reason } from '../../definitions/reason.ts';
import { httpUrl } from '../../network/request.ts';
import type { ConnectorSource } from '../connector.ts';
import { secretsOf } from '../http/auth.ts';
import { expectCommandSecrets } from './command.ts';
import { mcpEndpoint } from './endpoint.ts';
import type { McpServer } from './server.ts';

/** Relative paths start at `folder`. */
export function mcpSource(definition: McpDefinition, vault: Vault, folder: string): ConnectorSource {
  checkDefinition(definition);
  const { url, headers, auth } = definition;
  expectSecrets(vault, { address: url, headers, keys: secretsOf(auth) });
  expectCommandSecrets(definition, vault);

  // A server learns that it is in a rehearsal when it starts, and may keep state, so the two share nothing.
  const servers = new Map<'live' | 'rehearsal', McpServer>();

  async function server(): Promise<McpServer> {
    const { McpServer } = await import('./server.ts');
    const use = inRehearsal() ? 'rehearsal' : 'live';
    const found = servers.get(use) ?? new McpServer(definition, vault, folder);
    servers.set(use, found);
    return found;
  }

  return {
    list: async () => (await server()).list(),
    call: async (action, input, signal) => (await server()).call(action, input, signal),
    endpointOf: ({ name }) => mcpEndpoint(name, definition, vault, folder),
    close: () => Promise.all([...servers.values()].map((each) => each.close())),
  };
}

function checkDefinition(definition: McpDefinition): void {
  const { command, url } = definition;
  if (command && url) throw invalid(['url'], reason('mcp.commandOrUrl'));
  if (!command && !url) {
    throw invalid([], reason('mcp.noCommandOrUrl'));
  }
  if (command?.[0]?.trim() === '') throw invalid(['command', 0], reason('mcp.noProgram'));
  if (url && definition.env) throw invalid(['env'], reason('mcp.onlyWithCommand'));
  const stray = command && (['headers', 'auth'] as const).find((key) => definition[key]);
  if (stray) throw invalid([stray], reason('mcp.onlyWithUrl'));
  // An address with a variable in it can be judged only when it is used.
  if (url && !url.includes('${') && !httpUrl(url)) {
    throw invalid(['url'], reason('integrations.giveWholeAddress'));
  }
}
