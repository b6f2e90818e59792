/** The parsers that Ensayo has of its own. One that hangs fails its property's time limit, or the test's. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namesIn } from '../src/definitions/node-input.ts';
import {
  builtinTool,
  createAgent,
  createFlow,
  defineTool,
  EnsayoError,
  ModelError,
  openaiCompatible,
  scriptedModel,
} from '../src/index.ts';
import { REPLY_TOOLS } from '../test/reply-tools.ts';
import { httpServer } from '../test/servers.ts';

const seeds = readFileSync('test/data/replies.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line).reply);
const tools = Object.entries(REPLY_TOOLS).map(([name, input]) =>
  defineTool({ name, input, run: () => 'ok' }),
);

async function fuzz(name, numRuns, ...property) {
  await fc.assert(fc.asyncProperty(...property), { seed: 11, numRuns, timeout: 10_000 });
  console.log(`${name}: ${numRuns} inputs, with no crash, hang or unearned call.`);
}

const joined = (pieces, maxLength) =>
  fc
    .array(
      fc.oneof(
        { weight: 9, arbitrary: fc.constantFrom(...pieces) },
        fc.string({ unit: 'binary', maxLength: 3 }),
      ),
      { maxLength, size: 'max' },
    )
    .map((chosen) => chosen.join(''));

/** A known reply, with parts cut out and parts of others put in. */
const mutated = fc
  .tuple(
    fc.constantFrom(...seeds),
    fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...seeds), fc.nat(), fc.nat(40)), {
      maxLength: 4,
    }),
  )
  .map(([seed, edits]) =>
    edits.reduce((text, [at, cut, other, from, length]) => {
      const [start, source] = [at % (text.length + 1), from % (other.length + 1)];
      return text.slice(0, start) + other.slice(source, source + length) + text.slice(start + cut);
    }, seed),
  );

async function read(model) {
  const { status, output, toolsUsed } = await createAgent({
    model,
    tools,
    maxIterations: 1,
    handleParseErrors: false,
  }).run('Go.');
  return { status, output, calls: toolsUsed.map(({ tool, input, ok }) => ({ tool, input, ok })) };
}

const saying = (pieces) => ({
  name: 'pieces',
  async reply(_request, listener) {
    pieces.every((piece) => listener.text(piece));
    return { cutOff: false, calls: [] };
  },
});

test('replies', () =>
  fuzz('Replies', 20_000, mutated, async (reply) => {
    const whole = await read(saying([reply]));
    expect(await read(saying(reply.split('')))).toEqual(whole);
    for (const { tool, ok } of whole.calls)
      expect([reply.toLowerCase().includes(tool), ok]).toEqual([true, true]);
    if (!/<\s*\/\s*think/i.test(reply))
      expect((await read(saying([`<think>${reply}</think>Fine.`]))).calls).toEqual([]);
  }));

test('streams', async () => {
  const event = (choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;
  const [call, stop, done] = [
    event({ delta: { content: '<tool>search</tool><tool_input>x</tool_input>' } }),
    event({ finish_reason: 'stop' }),
    'data: [DONE]\n\n',
  ];
  const pieces = [call, stop, done, 'data: ', '\n', '\r\n', ':', 'event: error\n', '{', '}', 'null', '[]'];
  const odd = fc
    .jsonValue({ maxDepth: 2 })
    .chain((value) =>
      fc
        .constantFrom(
          value,
          { delta: value },
          { delta: { content: value } },
          { delta: { tool_calls: [value, { function: value }] } },
          { finish_reason: value },
        )
        .map(event),
    );
  let body = '';
  const server = await httpServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body),
  );
  const model = openaiCompatible({ baseUrl: `${server.url}/v1`, model: 'fuzz', maxRetries: 0 });
  await fuzz(
    'Streams',
    5000,
    fc.array(fc.oneof(fc.constantFrom(...pieces), odd), { maxLength: 6 }),
    async (parts) => {
      body = parts.join('');
      const result = await read(model).catch((error) => error);
      if (result instanceof Error)
        expect([result instanceof ModelError, result.message]).toEqual([
          true,
          expect.not.stringMatching(/Cannot read|is not a function|not iterable/),
        ]);
      else if (result.calls.length > 0)
        expect([parts.includes(call), /finish_reason|\[DONE\]/.test(body)]).toEqual([true, true]);
    },
  );
});

test('templates', () => {
  const template = joined(
    [
      '{',
      '}',
      '{{',
      '}}',
      '{tools}',
      '{input}',
      '{input.a}',
      '{agent_scratchpad}',
      '{__proto__}',
      '$&',
      '$1',
      '.',
      ' ',
    ],
    12,
  );
  const model = scriptedModel({ replies: ['Fine.'] });
  const echo = defineTool({ name: 'echo', run: (text) => text });
  const refusal = (error) => expect(error).toBeInstanceOf(EnsayoError);
  return fuzz('Templates', 10_000, template, template, async (source, input) => {
    const said = `<${input}>`;
    await (async () => createAgent({ model, tools, prompt: source }).run(said))().then(
      ({ output, toolsUsed }) => expect([output, toolsUsed]).toEqual(['Fine.', []]),
      refusal,
    );
    await (async () => createFlow({ nodes: [{ name: 'one', tool: echo, input: source }] }).run(said))().then(
      ({ status, output }) => {
        // What is filled in is never filled in again.
        if (status === 'answered' && namesIn(source).length > 0) expect(output).toContain(said);
      },
      refusal,
    );
  });
});

test('the calculator', () => {
  const calculator = builtinTool('calculator');
  const pieces = [
    ...'0129+-*/^%().,e! ',
    '**',
    '1e308',
    'sqrt(',
    'max(',
    'pi',
    'constructor',
    '__proto__',
    '('.repeat(70),
  ];
  return fuzz('Expressions', 50_000, joined(pieces, 14), async (expression) => {
    await calculator.run(expression).then(
      (value) => expect(String(value)).toMatch(/^(about )?-?\d+(\.\d+)?(e[+-]\d+)?$/),
      (error) =>
        expect([error.code, error.message]).toEqual([
          'call_failed',
          expect.not.stringMatching(/Cannot read|is not a function|call stack|BigInt/),
        ]),
    );
  });
});
