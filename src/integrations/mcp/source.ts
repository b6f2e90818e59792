import type { Vault } from '../../agent/secrets.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import type { ConnectorSource } from '../connector.ts';

/** Relative paths start at `folder`. */
export function mcpSource(_definition: McpDefinition, _vault: Vault, _folder: string): ConnectorSource {
  throw new Error('Not built yet.');
}
