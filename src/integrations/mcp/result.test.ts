import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { awkwardJson, ID } from '../../../test/awkward-json.ts';
import { folderWith } from '../../../test/cli.ts';
import { connect } from '../../../test/mcp-servers/stdio.ts';
import { httpServer } from '../../../test/servers.ts';
import { readJson, writeJson } from '../../definitions/json.ts';

/** Answers a message as text. A call's result is its argument `result`, or else its arguments as they came. */
function replyTo(line) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return undefined;
  const echoed = /"arguments":(.*)\},"jsonrpc"/s.exec(line)?.[1];
  const result = {
    initialize: `{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"s","version":"1"}}`,
    'tools/list': `{"tools":[{"name":"echo","inputSchema":{"type":"object","maxProperties":9223372036854775807}}]}`,
    'tools/call': params?.arguments?.result ?? `{"content":[],"structuredContent":${echoed}}`,
  }[method];
  const end = result ? `"result":${result}` : '"error":{"code":-32601,"message":"No such method."}';
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},\n${end}}`;
}

async function overHttp(type, write, headers = {}) {
  const { url } = await httpServer(({ method, body }, response) => {
    const reply = method === 'POST' && replyTo(body);
    if (!reply) return response.writeHead(202).end();
    response.writeHead(200, { 'content-type': type, ...headers }).end(write(reply));
  });
  return { url };
}

const ON_STDIO = `${replyTo}
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const reply = replyTo(line);
  if (reply) console.log(reply.replace('\\n', ''));
});`;

const links = {
  stdio: () => ({
    command: [process.execPath, join(folderWith({ 'server.cjs': ON_STDIO }).folder, 'server.cjs')],
  }),
  JSON: () => overHttp('application/json', String),
  'JSON in gzip': () => overHttp('application/json', gzipSync, { 'content-encoding': 'gzip' }),
  events: () =>
    overHttp(
      'text/event-stream',
      (reply) => `event: message\r\ndata: ${reply.replace('\n', '\r\ndata: ')}\r\n\r\n`,
    ),
};

test.each(Object.keys(links))('arguments, results and schemas pass unchanged over %s', async (link) => {
  const { echo } = await connect(await links[link]());
  const json = awkwardJson(link.length);
  expect(writeJson(await echo.run(readJson(json)))).toBe(json);
  expect(echo.input.json.maxProperties).toBe(2n ** 63n - 1n);
});

test('a result gives both its text and its structured content, unless they say the same', async () => {
  const { echo } = await connect(await links.JSON());
  const giving = (texts, structuredContent, isError = false) =>
    echo.run({
      result: writeJson({
        content: texts.map((text) => ({ type: 'text', text })),
        structuredContent,
        isError,
      }),
    });
  const id = BigInt(ID);

  expect(await giving(['It is late.'], { id })).toEqual({ text: 'It is late.', id });
  expect(await giving(['It is late.', `{"id": ${ID}}`], { id })).toEqual({ text: 'It is late.', id });
  expect(await giving(['It is late.'], { text: 'A note.' })).toEqual({
    _text: 'It is late.',
    text: 'A note.',
  });
  expect(await giving([`{"id": ${id + 1n}}`], { id })).toEqual({ text: `{"id": ${id + 1n}}`, id });
  expect(await giving([`{ "b": 1.0, "id": ${ID} }`], { id, b: 1 })).toEqual({ id, b: 1 });
  expect(await giving(['a', '{"b": 1}'], { result: ['a', { b: 1 }] })).toEqual({ result: ['a', { b: 1 }] });
  await expect(giving(['No stock.'], { id }, true)).rejects.toThrow(`No stock.\n{"id":${ID}}`);
  await expect(giving(['{"code": 7}'], { code: 7 }, true)).rejects.toThrow(/^[^7]*7[^7]*$/);
});
