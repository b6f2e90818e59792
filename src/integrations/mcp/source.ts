/** An MCP server as the source of a connector. The SDK is loaded only when the server is first needed. */

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Vault } from '../../agent/secrets.ts';
import type { Endpoint } from '../../agent/tool.ts';
import { inRehearsal } from '../../context/rehearsal.ts';
import type { McpDefinition } from '../../definitions/connector.ts';
import { invalid } from '../../definitions/errors.ts';
import { mapValues } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { httpUrl } from '../../network/request.ts';
import type { ConnectorSource } from '../connector.ts';
import { expectApiSecrets } from '../http/auth.ts';
import { httpEndpoint } from '../http/endpoint.ts';
import { expectCommandSecrets } from './command.ts';
import type { McpServer } from './server.ts';

/** Relative paths start at `folder`. */
export function mcpSource(definition: McpDefinition, vault: Vault, folder: string): ConnectorSource {
  checkDefinition(definition);
  const { url, headers, auth } = definition;
  expectApiSecrets(vault, { address: url, headers, auth });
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

/** Which server a tool's calls go to, and as whom, in a form that is the same however it was written. */
function mcpEndpoint(tool: string, definition: McpDefinition, vault: Vault, folder: string): Endpoint {
  const { command, env = {}, url = '', headers, auth } = definition;
  const operation = `MCP ${tool}`;
  if (!command) return httpEndpoint({ operation, address: url, headers, auth }, vault);
  const wholePath = (word: string): string =>
    existsSync(resolve(folder, word)) ? resolve(folder, word) : word;
  return {
    expand: (setting) => vault.expand(setting),
    parts: [
      () => [operation, command.length, Object.keys(env).sort()],
      ...command.map((word) => (read: Endpoint['expand']) => wholePath(read(word))),
      (read) => mapValues(env, (value) => read(value)),
    ],
  };
}
