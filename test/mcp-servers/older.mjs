/** The 1.x SDK on stdio. */
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { withShopTools } from './shop.mjs';

await withShopTools(new McpServer({ name: 'shop', version: '1' })).connect(new StdioServerTransport());
