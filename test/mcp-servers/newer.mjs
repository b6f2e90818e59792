/** The 2.x SDK on stdio. With "only", it refuses the older generation; a number delays its start. */
import { setTimeout } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { withShopTools } from './shop.mjs';

const [mode, delayMs = 0] = process.argv.slice(2);
await setTimeout(Number(delayMs));
serveStdio(() => withShopTools(new McpServer({ name: 'shop', version: '1' })), {
  legacy: mode === 'only' ? 'reject' : 'serve',
});
