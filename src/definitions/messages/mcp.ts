/** MCP servers. A message that starts with a verb goes on from the server's name. */
import { defineMessages } from './template.ts';

export const mcp = defineMessages({});
