import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, ID_INPUT, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { object, string } from '../../test/reply-tools.ts';
import { answer, call, httpServer, lastMessage, modelServer } from '../../test/servers.ts';
import { createAgent, defineConnector } from '../index.ts';

const A = object({ a: string });
const B = object({ b: string });
const CARD = z.object({ kind: z.literal('card'), number: z.string() });
const BANK = z.object({ kind: z.literal('bank'), iban: z.string() });

describe.each(['xml', 'native'])('on the %s protocol', (protocol) => {
  async function run(input, script, settings = {}) {
    const tool = spyTool('act', { input });
    const { model, bodies } = await modelServer(script);
    const result = await createAgent({ model, tools: [tool], protocol, ...settings }).run('Go.');
    return { result, received: tool.received, told: bodies.slice(1).map(lastMessage) };
  }

  test.each([
    ['a plain object', A, { a: 'x', c: 1 }, 'no argument "c". Its arguments are: a (optional).'],
    ['empty properties', object({}), { c: 1 }, 'it takes no arguments'],
    ['a key of every object', A, { constructor: 1 }, 'no argument "constructor"'],
    ['a nested object', object({ in: A }), { in: { c: 1 } }, '"in" has no field "c", only a'],
    ['a list', object({ in: { type: 'array', items: A } }), { in: [{}, { c: 1 }] }, 'no field "c"'],
    [
      'a tuple',
      object({ in: { type: 'array', prefixItems: [A, B] } }),
      { in: [{}, { a: 'x' }] },
      'no field "a"',
    ],
    ['a map', { type: 'object', additionalProperties: A }, { x: { c: 1 } }, '"x" has no field "c"'],
    ['a reference', { $ref: '#/$defs/a%20b', $defs: { 'a b': A } }, { c: 1 }, 'no argument "c"'],
    ['a circle', object({ next: { $ref: '#' } }), { next: { next: { c: 1 } } }, '"next.next" has no field'],
    ['allOf', { allOf: [A, B, { type: 'object' }] }, { a: 'x', c: 1 }, 'no argument "c"'],
    ['anyOf with null', object({ in: { anyOf: [A, { type: 'null' }] } }), { in: { c: 1 } }, 'no field "c"'],
    ['a choice of what is required', { ...A, anyOf: [{ required: ['a'] }, {}] }, { c: 1 }, 'no argument "c"'],
    ['a pattern', { ...A, patternProperties: { '^x-': string } }, { 'y-1': 'x' }, 'no argument "y-1"'],
    ['Zod', z.object({ a: z.string() }), { a: 'x', c: 1 }, 'no argument "c". Its arguments are: a.'],
    [
      'the other side of a union',
      z.object({ pay: z.discriminatedUnion('kind', [CARD, BANK]) }),
      { pay: { kind: 'card', number: '1', iban: '2' } },
      'no field "iban", only kind, number',
    ],
  ])('an argument that the schema does not name runs nothing: %s', async (_kind, schema, input, message) => {
    const { received, told } = await run(schema, [call('act', input), answer('ok')]);
    expect(received).toEqual([]);
    expect(told[0]).toContain(message);
  });

  test.each([
    ['no properties', { type: 'object' }, { c: 1 }],
    ['additionalProperties', { ...A, additionalProperties: true }, { c: 1 }],
    ['additionalProperties with a schema', { ...object({}), additionalProperties: string }, { c: 'x' }],
    ['unevaluatedProperties', { ...A, unevaluatedProperties: true }, { c: 1 }],
    ['an open nested object', object({ in: { type: 'object' } }), { in: { c: { d: 1 } } }],
    ['an open alternative', object({ in: { anyOf: [A, { type: 'object' }] } }), { in: { c: 1 } }],
    ['allOf', { allOf: [A, B] }, { a: 'x', b: 'x' }],
    ['anyOf', { anyOf: [A, B] }, { a: 'x', b: 'x' }],
    ['a name that is only required', object({}, ['c']), { c: 1 }],
    ['a dependent schema', { ...A, dependencies: { a: B } }, { a: 'x', b: 'x' }],
    ['a pattern', { ...A, patternProperties: { '^x-': string } }, { 'x-1': 'x' }],
    ['a loose Zod object', z.looseObject({}), { c: 1 }],
    ['a Zod record', z.object({ in: z.record(z.string(), z.number()) }), { in: { c: 1 } }],
    [
      'a tool that takes a schema',
      object({ type: string, properties: { type: 'object' } }),
      { type: 'object', properties: { a: string } },
    ],
  ])('a schema allows what it names or leaves open: %s', async (_kind, schema, input) => {
    expect((await run(schema, [call('act', input), answer('ok')])).received).toEqual([input]);
  });

  test.each([
    [ID_INPUT, ID_INPUT],
    [ID_INPUT, { type: 'object', properties: ID_INPUT.properties }],
    [ID_INPUT, ID_INPUT.properties],
    [{ ...A, additionalProperties: true }, A],
  ])('the schema %j is no input, written as %j', async (schema, input) => {
    const { received, told } = await run(schema, [call('act', input), answer('ok')]);
    expect(received).toEqual([]);
    expect(told[0]).toContain('you wrote its schema');
    expect(told[0]).not.toContain('{');
  });

  test('outputSchema is no answer, and is not quoted', async () => {
    const script = [answer(JSON.stringify(A)), answer('{"a":"x"}')];
    const { result, told } = await run(ID_INPUT, script, { outputSchema: A });
    expect(result.output).toBe('{"a":"x"}');
    expect(told[0]).toMatch(/^[^{]*you wrote its schema[^{]*Its fields are: a[^{]*$/);
  });

  test.each([
    'The input of "act" is not valid: "id" is required. Its arguments are: id.',
    "Sorry, the input of 'act' is not valid: id is required.",
  ])('the complaint is no answer: %s', async (repeat) => {
    const { result } = await run(ID_INPUT, [call('act', {}), answer(repeat), answer('Which order?')]);
    expect(result.output).toBe('Which order?');
  });

  test('an answer may speak of the complaint', async () => {
    const text = 'I cannot do that yet, since the id is required. Which order do you mean?';
    expect((await run(ID_INPUT, [call('act', {}), answer(text)])).result.output).toBe(text);
  });
});

test('an OpenAPI action takes no field that its document does not name, at any depth', async () => {
  const schema = object({ owner: { $ref: '#/components/schemas/Owner' } });
  const post = { operationId: 'add', requestBody: { content: { 'application/json': { schema } } } };
  const document = { openapi: '3.0.3', paths: { '/pets': { post } }, components: { schemas: { Owner: A } } };
  const spec = join(folderWith({ 'pets.json': JSON.stringify(document) }).folder, 'pets.json');
  const { url, requests } = await httpServer();
  const pets = await defineConnector({ name: 'pets', type: 'openapi', spec, baseUrl: url });
  const inputs = [{ colour: 'red' }, { owner: { c: 'x' } }, { owner: { a: 'x' } }];
  const { toolsUsed } = await agentThatCalls(
    pets,
    inputs.map((input) => ['pets_add', input]),
  ).run('Go.');
  expect(toolsUsed.map(({ input }) => input)).toEqual([{ owner: { a: 'x' } }]);
  expect(requests).toHaveLength(1);
});
