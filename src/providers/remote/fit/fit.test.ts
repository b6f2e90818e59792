import { describe, expect, test } from 'vitest';
import { spyTool } from '../../../../test/agents.ts';
import { answer, call, calls } from '../../../../test/servers.ts';
import { argumentFault } from '../../../../test/wire/anthropic.ts';
import { schemaFault } from '../../../../test/wire/gemini.ts';
import { providerNamed, refusing, setUp } from '../../../../test/wire/providers.ts';

const compatible = providerNamed('openai-compatible');
const TEXT = { type: 'string' };
const objectOf = (properties, more) => ({ type: 'object', properties, ...more });
const refusedCount = (asked) => asked.filter(({ fault }) => fault).length;

async function withTool(provider, model, input, script) {
  const tool = spyTool('find', { input });
  return { ...(await setUp(provider, script, { model }, { protocol: 'native', tools: [tool] })), tool };
}

const claudeGateway = refusing(compatible, ({ tools }) => argumentFault(tools));

describe.each([
  ['anthropic', providerNamed('anthropic'), 'test', 0],
  ['a model of the AI SDK', providerNamed('AI SDK, Anthropic'), 'test', 0],
  ['a gateway', claudeGateway, 'anthropic/claude-sonnet-5-5', 0],
  ['a gateway, under another name', claudeGateway, 'main', 1],
])("Claude's argument names, through %s", (_how, provider, model, refusals) => {
  const LONG = 'x'.repeat(70);

  test('are aliases that never collide, and the tool and the history have the real ones', async () => {
    const names = ['filter[status]', 'filter_status', '$top', '@top', 'ids[]', '名前', LONG, `${LONG}y`];
    const aliases = [
      'filter_status_2',
      'filter_status',
      'top',
      'top_2',
      'ids',
      'argument',
      'x'.repeat(64),
      `${'x'.repeat(62)}_2`,
    ];
    const valuesUnder = (keys) => Object.fromEntries(keys.map((key, index) => [key, `value ${index}`]));
    const input = objectOf(Object.fromEntries(names.map((name) => [name, TEXT])), { required: names });
    const { agent, tool, asked } = await withTool(provider, model, input, [
      call('find', valuesUnder(aliases)),
      answer('ok'),
    ]);
    const { history } = await agent.run('Go.');
    expect(tool.received).toEqual([valuesUnder(names)]);
    expect(JSON.parse(history[1].calls[0].input)).toEqual(valuesUnder(names));
    expect(asked.at(-1).text).toContain(`"required":${JSON.stringify(aliases)}`);
    expect(JSON.stringify(asked.at(-1).body.messages)).toContain('filter_status_2');
    expect(refusedCount(asked)).toBe(refusals);
  });

  test('are changed at any depth, but not among the keys of a free-form object', async () => {
    const rule = objectOf({
      $gt: { type: 'number' },
      $or: { type: 'array', items: { $ref: '#/definitions/rule' } },
    });
    const input = objectOf(
      { where: { $ref: '#/definitions/rule' }, labels: { type: 'object' } },
      { definitions: { rule } },
    );
    const written = { where: { or: [{ gt: 1 }] }, labels: { gt: 'kept' } };
    const { agent, tool } = await withTool(provider, model, input, [call('find', written), answer('ok')]);
    await agent.run('Go.');
    expect(tool.received).toEqual([{ where: { $or: [{ $gt: 1 }] }, labels: { gt: 'kept' } }]);
  });
});

const geminiEndpoint = refusing(compatible, ({ tools }) => schemaFault(tools[0].function.parameters));

describe.each([
  ['google', providerNamed('google'), 'test', 0],
  ['its OpenAI endpoint', geminiEndpoint, 'gemini-3-pro', 0],
  ['a gateway, under another name', geminiEndpoint, 'main', 1],
])("Gemini's schemas, through %s", (_how, provider, model, refusals) => {
  test.each([
    ['an array without items', objectOf({ a: { type: 'array' } }), [1, 'b']],
    ['one inside another', objectOf({ a: { type: 'array', items: { type: 'array' } } }), [[1]]],
    ['one in a branch', objectOf({ a: { anyOf: [TEXT, { type: 'array' }] } }), [1]],
    ['one among several types', objectOf({ a: { type: ['string', 'array'] } }), [1]],
    [
      'a tuple',
      objectOf({ b: { type: 'array' }, a: { type: 'array', items: [TEXT, { type: 'number' }] } }),
      ['b', 1],
    ],
    ['a required name that is no property', objectOf({ a: { type: 'object', required: ['b'] } }), { b: 1 }],
    ['one at the top', objectOf({}, { required: ['a'], additionalProperties: TEXT }), 'b'],
    [
      'one in a branch of its own',
      objectOf({ a: TEXT, b: TEXT }, { anyOf: [{ required: ['a'] }, { required: ['b'] }] }),
      'b',
    ],
  ])('may have %s', async (_what, input, a) => {
    const { agent, tool, asked } = await withTool(provider, model, input, [
      call('find', { a }),
      answer('ok'),
    ]);
    await agent.run('Go.');
    expect([tool.received, refusedCount(asked)]).toEqual([[{ a }], refusals]);
  });
});

describe.each([
  ['mistral-large-latest', 0],
  ['main', 1],
])("Mistral's call ids, for the model %s", (model, refusals) => {
  const idsIn = ({ messages }) =>
    messages.flatMap(({ tool_calls = [], tool_call_id = [] }) =>
      [...tool_calls.map(({ id }) => id), tool_call_id].flat(),
    );
  const mistral = refusing(compatible, (body) => {
    const wrong = idsIn(body).find((id) => !/^[a-zA-Z0-9]{9}$/.test(id));
    return wrong && `Tool call id was ${wrong} but must be a-z, A-Z, 0-9, with a length of 9.`;
  });

  test('are made of those of other providers, and stay the same from one request to the next', async () => {
    const both = calls(['order', { id: 'A-1' }], ['order', { id: 'B-2' }]);
    const first = await setUp(providerNamed('ollama'), [both, answer('One.')], {}, { protocol: 'native' });
    const { history } = await first.agent.run('Go.');
    const { agent, asked } = await setUp(mistral, [both, answer('Two.')], { model }, { protocol: 'native' });
    expect((await agent.run('More.', { history })).output).toBe('Two.');
    const [before, after] = asked.slice(-2).map(({ body }) => idsIn(body));
    const [a, b, c, d] = new Set(after);
    expect([before, after]).toEqual([
      [a, b, a, b],
      [a, b, a, b, c, d, c, d],
    ]);
    expect(refusedCount(asked)).toBe(refusals);
  });
});
