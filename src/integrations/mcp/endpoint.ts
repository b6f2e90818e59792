/** Which server a tool's calls go to, and as whom, in a form that is the same however it was written. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Vault } from '../../agent/secrets.ts';
import type { Endpoint } from '../../agent/tool.ts';
import { mapValues } from '../../definitions/json.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import { httpEndpoint } from '../http/endpoint.ts';

export function mcpEndpoint(tool: string, definition: McpDefinition, vault: Vault, folder: string): Endpoint {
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
