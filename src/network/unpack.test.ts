import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { spyTool } from '../../test/agents.ts';
import { documentWith } from '../../test/openapi.ts';
import { httpServer } from '../../test/servers.ts';
import { createAgent, defineConnector, defineTool, openaiCompatible } from '../index.ts';

const BODY = '{"name":"ñ"}';

const serving = (encoding, body, type = 'application/json', status = 200) =>
  httpServer((_request, response) =>
    response.writeHead(status, { 'content-type': type, 'content-encoding': encoding }).end(body),
  );
const ask = ({ url }) => defineTool({ name: 'get', type: 'http', method: 'POST', url }).run('x');

test.each([
  ['gzip', gzipSync(BODY)],
  ['X-GZIP', gzipSync(BODY)],
  ['deflate', deflateSync(BODY)],
  ['deflate', deflateRawSync(BODY)],
  ['br', brotliCompressSync(BODY)],
  ['gzip, br', brotliCompressSync(gzipSync(BODY))],
  ['gzip', BODY],
  ['utf-8', BODY],
  ['identity', Buffer.from(`\ufeff${BODY}`, 'utf16le')],
])('an answer in %s is read', async (encoding, body) => {
  expect(await ask(await serving(encoding, body))).toEqual({ name: 'ñ' });
});

test('a refusal is unpacked too, and an empty body needs no unpacking', async () => {
  await expect(ask(await serving('gzip', gzipSync('No stock.'), 'text/plain', 409))).rejects.toThrow(
    'No stock.',
  );
  expect(await ask(await serving('br', ''))).toBe('HTTP 200 OK');
});

test('a body that cannot be unpacked is no success', async () => {
  await expect(ask(await serving('gzip', gzipSync(BODY).subarray(0, 15)))).rejects.toThrow('unexpected end');
  await expect(ask(await serving('zstd', 'x'))).rejects.toThrow('"zstd" is not known');
});

test('unpacking stops at the size limit', async () => {
  const gigabytes = Buffer.concat(Array(4096).fill(gzipSync('a'.repeat(2 ** 20))));
  expect((await ask(await serving('gzip', gigabytes, 'text/plain'))).slice(-60)).toContain(
    'passed the limit',
  );
});

test("an OpenAPI document and a model's stream are unpacked", async () => {
  const { url } = await serving('gzip', gzipSync(JSON.stringify(documentWith(['get', 'search']))));
  const tools = await defineConnector({ name: 'crm', type: 'openapi', spec: url, baseUrl: url });
  expect(tools.map(({ name }) => name)).toEqual(['crm_search']);

  const chunk = JSON.stringify({ choices: [{ delta: { content: 'Hello.' }, finish_reason: 'stop' }] });
  const server = await serving('gzip', gzipSync(`data: ${chunk}\n\ndata: [DONE]\n\n`), 'text/event-stream');
  const model = openaiCompatible({ baseUrl: server.url, model: 'test' });
  expect((await createAgent({ model, tools: [spyTool('note')] }).run('Hi.')).output).toBe('Hello.');
});
