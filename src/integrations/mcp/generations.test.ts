import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { newerServer, olderServer, textResult } from '../../../test/mcp-servers/http.ts';
import { connect, script } from '../../../test/mcp-servers/stdio.ts';

const onStdio = (name, ...args) => ({ command: [process.execPath, script(name), ...args] });
const onHttp = async (server) => ({ url: (await server).url });

describe.each([
  ['the 2.x SDK on stdio', () => onStdio('newer')],
  ['the 2.x SDK on stdio, refusing the older generation', () => onStdio('newer', 'only')],
  ['the 1.x SDK on stdio', () => onStdio('older')],
  ['the 2.x SDK on HTTP, refusing the older generation', () => onHttp(newerServer())],
  ['the 1.x SDK on HTTP, with streams', () => onHttp(olderServer())],
  ['the 1.x SDK on HTTP, with JSON', () => onHttp(olderServer({ enableJsonResponse: true }))],
])('%s', (_, settings) => {
  test('its tools are listed, keep their state, and give every kind of result', async () => {
    const tools = await connect(await settings());
    expect(Object.keys(tools)).toEqual(['count', 'echo', 'order', 'picture', 'refuse']);
    expect(tools.echo.description).toBe('Says it back.');

    const counts = await Promise.all([1, 2, 3].map(() => tools.count.run({})));
    expect(counts.sort()).toEqual(['1', '2', '3']);
    const say = 'año\n\u2028😀'.repeat(30_000);
    expect(await tools.echo.run({ say })).toBe(say);
    await expect(tools.echo.run({})).rejects.toThrow('"say" is required');
    expect(await tools.order.run({})).toEqual({ id: 7, text: 'Order 7' });
    await expect(tools.refuse.run({})).rejects.toThrow(/^Out of stock\.$/);
    expect((await tools.picture.run({})).split('\n')).toEqual([
      'The label:',
      '[image, image/png, 3 bytes: not shown]',
      '[audio, audio/wav, 1 byte: not shown]',
      '[link to invoice: shop://invoice]',
      '[resource shop://note]',
      'Fragile.',
      '[resource shop://scan, 2 bytes: not shown]',
    ]);
    expect(await tools.count.run({})).toBe('4');
  });
});

test('the newer generation is spoken with no initialize and no session', async () => {
  const server = await newerServer();
  await (await connect({ url: server.url })).count.run({});
  expect(server.heard('initialize')).toEqual([]);
  const [{ headers }] = server.heard('tools/call');
  expect(headers['mcp-protocol-version']).toBe('2026-07-28');
  expect(headers).not.toHaveProperty('mcp-session-id');
});

test('an argument that the server wants in a header goes there too', async () => {
  const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
  const server = await newerServer((mcp) => {
    mcp.registerTool('ship', { inputSchema }, ({ region }) => textResult(region));
    return mcp;
  });
  expect(await (await connect({ url: server.url })).ship.run({ region: 'eu' })).toBe('eu');
  expect(server.heard('tools/call')[0].headers['mcp-param-region']).toBe('eu');
});

test('a server of the newer generation that is slow to start is not taken for an older one', async () => {
  expect(await connect(onStdio('newer', 'only', '3200'))).toHaveProperty('echo');
});

test.each([
  [{}, 'Give "command" to start an MCP server, or "url"'],
  [{ command: ['a'], url: 'http://127.0.0.1' }, 'shop.url: Give either "command" or "url"'],
  [{ command: [] }, 'command: This cannot be empty'],
  [{ command: [''] }, 'shop.command[0]: Give the program'],
  [{ command: 'node server.mjs' }, 'command: Expected a list'],
  [{ command: ['a'], headers: {} }, 'shop.headers: This goes with "url"'],
  [{ command: ['a'], env: { 'A=B': 'c' } }, 'has no spaces or "="'],
  [{ url: 'http://127.0.0.1', env: {} }, 'shop.env: This goes with "command"'],
  [{ url: 'localhost/mcp' }, 'shop.url: Give a whole address'],
])('the settings %j are refused', async (settings, message) => {
  await expect(connect(settings)).rejects.toThrow(message);
});
