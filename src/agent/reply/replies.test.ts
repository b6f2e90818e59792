import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect, ID_INPUT } from '../../../test/agents.ts';
import { object, REPLY_TOOLS, string } from '../../../test/reply-tools.ts';
import { modelServer } from '../../../test/servers.ts';
import { createAgent, defineTool } from '../../index.ts';

const tools = Object.entries({
  ...REPLY_TOOLS,
  get_order: ID_INPUT,
  refund: ID_INPUT,
}).map(([name, input]) => defineTool({ name, input, run: () => 'ok' }));

const rowsOf = (name) =>
  readFileSync(new URL(`../../../test/data/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const rows = ['replies', 'harder-replies', 'format-replies', 'smollm2-replies'].flatMap(rowsOf);

/** A scripted model that gives its reply in exactly these pieces, which a network would not promise. */
const inPieces = (pieces, finish) => ({
  name: 'pieces',
  async reply(_request, listener) {
    const wasRead = pieces.every((piece) => listener.text(piece));
    return { cutOff: wasRead && finish === 'length', calls: [] };
  },
});

const agentOn = (model, settings = {}) =>
  createAgent({ model, tools, maxIterations: 1, handleParseErrors: false, ...settings });
const read = (model, settings) => readWith(agentOn(model, settings));

/** For thousands of replies in turn: one agent reads them all, since making it takes longer than reading one. */
function piecesReader(settings) {
  let model;
  const agent = agentOn({ name: 'pieces', reply: (...args) => model.reply(...args) }, settings);
  return (pieces, finish) => {
    model = inPieces(pieces, finish);
    return readWith(agent);
  };
}

async function readWith(agent) {
  const { events, text, result } = await collect(agent.stream('Go.'));
  const kept = events.slice(events.findLastIndex(({ type }) => type === 'retract') + 1);
  const standing = kept.map((event) => (event.type === 'text' ? event.text : '')).join('');
  expect(standing).toBe(result.output);
  const calls = result.toolsUsed.map(({ tool, input }) => ({ tool, input }));
  const meanings = {
    answered: { final: result.output },
    max_iterations: { calls },
    failed: { retry: calls },
  };
  return { meaning: meanings[result.status], text, raw: result.raw };
}

const expected = ({ expect: reading }) => (reading.retry ? { retry: [] } : reading);

describe.each(rows)('$id', (row) => {
  const { reply, finish } = row;

  test('is read right wherever the stream is split', async () => {
    const splits = [...reply].map((_, at) => [reply.slice(0, at), reply.slice(at)]);
    const readPieces = piecesReader();
    for (const pieces of [[reply], reply.split(''), ...splits]) {
      expect((await readPieces(pieces, finish)).meaning).toEqual(expected(row));
    }
  });

  test('is read right on the native protocol', async () => {
    for (const pieces of [[reply], reply.split('')]) {
      const { meaning } = await read(inPieces(pieces, finish), { protocol: 'native' });
      expect(meaning).toEqual(row.isNativeAnswer ? { final: reply } : expected(row));
    }
  });

  test('is read right over HTTP, streamed or not', async () => {
    const { model } = await modelServer([{ content: reply, finish }]);
    expect((await read(model)).meaning).toEqual(expected(row));
    expect((await read(model, { disableStreaming: true })).meaning).toEqual(expected(row));
  });
});

test('in the main set, nothing but the answer is ever streamed', async () => {
  for (const { id, reply, finish, expect: reading } of rows.filter(({ kind }) => kind)) {
    expect((await read(inPieces(reply.split(''), finish))).text, id).toBe(reading.final ?? '');
  }
});

test.each(['xml', 'native'])('with %s, no markup of any format is ever streamed', async (protocol) => {
  for (const { id, reply, finish, expect: reading, streamsRemark } of rowsOf('format-replies')) {
    const { text } = await read(inPieces(reply.split(''), finish), { protocol });
    if (streamsRemark) expect(text, id).toMatch(/^[\w .]*$/);
    else expect(text, id).toBe(reading.final ?? '');
  }
});

test('any jumble of tags means the same whole and in pieces', async () => {
  const parts = (
    '<tool>|</tool>|<tool_input>|</tool_input>|<final_answer>|</final_answer>|<think>|</think>|<observation>|' +
    '<tool>search</tool><tool_input>|<tool>list_orders</tool>|<tool_call>|</tool_call>|<function=search>|' +
    '<parameter=q>|</parameter>|</function>|<![CDATA[|]]>|[TOOL_CALLS]|```|`|{|}|[|]|"|\'|\\|:|,|<|>|/|=|\n| |a|' +
    'search|<search>|</search>|{"name":"list_orders","arguments":{}}|< tool >|<a b="'
  ).split('|');
  parts.push(
    ...'<|tool_call>call:search{ <|"|> <tool_call|> <|channel> <channel|> <|start|>assistant <|end|> <|'.split(
      ' ',
    ),
    ...'<|channel|>analysis <|channel|>final to=functions.search <|message|> [ARGS] ```tool_code'.split(' '),
    ...'[list_orders()] list_orders() search( q=" ( ) """ . <|tool_call_start|> <tool_call>[]</tool_call>'.split(
      ' ',
    ),
  );
  const reply = fc.array(fc.constantFrom(...parts), { maxLength: 14 }).map((chosen) => chosen.join(''));
  const readers = { xml: piecesReader({ protocol: 'xml' }), native: piecesReader({ protocol: 'native' }) };
  const property = fc.asyncProperty(
    reply,
    fc.integer({ min: 1, max: 5 }),
    fc.constantFrom('stop', 'length'),
    fc.constantFrom('xml', 'native'),
    async (text, size, finish, protocol) => {
      const pieces = text.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      const { meaning, raw } = await readers[protocol]([text], finish);
      expect(await readers[protocol](pieces, finish)).toMatchObject({ meaning, raw });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each([
  ['<|', 'native'],
  ['[', 'native'],
  ['[a] ', 'native'],
  ['search(\n', 'xml'],
  ['search()x\n', 'native'],
  ['a\n', 'native'],
  ['<|end|> ', 'xml'],
  ['`<tool>x</tool><tool_input></tool_input>`', 'xml'],
])('a long row of %j is read in one pass on the %s protocol', async (piece, protocol) => {
  const reply = `${piece.repeat(50_000)}.`;
  expect((await read(inPieces([reply]), { protocol })).meaning).toEqual({ final: reply });
});

test('10 MB of "<" is an answer like any other', async () => {
  const reply = '<'.repeat(10_000_000);
  const { meaning } = await read(inPieces(reply.match(/.{1,1000}/g), 'stop'));
  expect(meaning.final).toHaveLength(reply.length);
});

test('an endless reply ends the step at the size limit', async () => {
  const piece = 'a'.repeat(65_536);
  const model = {
    name: 'endless',
    async reply(_request, listener) {
      while (listener.text(piece));
      return { cutOff: false, calls: [] };
    },
  };
  const result = await createAgent({ model, tools }).run('Go.');
  expect(result).toMatchObject({ status: 'failed', error: expect.stringContaining('limit of 16777216') });
});

test.each([
  ['prose', 'Hello.'],
  ['another format', '<tool_call>{"name": "list_orders", "arguments": {}}</tool_call>'],
])('with strictFormat, %s is unreadable', async (_name, reply) => {
  expect((await read(inPieces([reply]), { strictFormat: true })).meaning).toEqual({ retry: [] });
});

test('with startsInReasoning, nothing is streamed or cut before the closing tag', async () => {
  const reply =
    '<final_answer>draft</final_answer> then <observation> comes</think><final_answer>Hi.</final_answer>';
  const model = { ...inPieces(reply.split('')), startsInReasoning: true };
  expect(await read(model)).toMatchObject({ meaning: { final: 'Hi.' }, text: 'Hi.' });
});

test('nested XML arguments follow the schema, through references too', async () => {
  const line = object({ sku: string, count: { type: 'integer' } }, ['sku']);
  const input = { ...object({ lines: { type: 'array', items: { $ref: '#/$defs/line' } } }), $defs: { line } };
  const reply =
    '<order><lines><item><sku>007</sku><count>2</count></item><item><sku>8</sku></item></lines></order>';
  const { meaning } = await read(inPieces([reply]), {
    tools: [defineTool({ name: 'order', input, run: () => 1 })],
  });
  expect(meaning.calls[0].input).toEqual({ lines: [{ sku: '007', count: 2 }, { sku: '8' }] });
});

test('loose JSON may hold a string of millions of escapes', async () => {
  const reply = `<tool>refund</tool><tool_input>{"id": "${'\\n'.repeat(4_000_000)}",}</tool_input>`;
  expect((await read(inPieces([reply]))).meaning.calls[0].input.id).toHaveLength(4_000_000);
});
