import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, oneStep, rehearse, spyTool } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { defineConnector, evaluate } from '../../index.ts';

const text = { type: 'string' };
const INPUT = {
  type: 'object',
  properties: {
    id: text,
    euros: { type: 'number', minimum: 0, maximum: 5000 },
    count: { type: 'integer' },
    urgent: { type: 'boolean' },
    status: { enum: ['open', 'closed'] },
    mood: { anyOf: [{ enum: ['calm'] }, text] },
    note: { type: ['string', 'null'] },
    day: { type: 'string', format: 'date' },
    at: { type: 'string', format: 'date-time' },
    sku: { type: 'string', pattern: '^S-\\d+$' },
    to: { anyOf: [text, { type: 'array', items: text }] },
    tags: { type: 'array', items: text },
    lines: { type: 'array', items: { $ref: '#/definitions/line' } },
    extra: { type: 'object' },
  },
  definitions: {
    line: { type: 'object', properties: { code: text, parts: { $ref: '#/definitions/line' } } },
  },
};
const CALL = {
  id: '1042',
  euros: 1200.5,
  count: 3,
  urgent: true,
  status: 'open',
  mood: 'cross',
  note: null,
  day: '2026-03-31',
  at: '2026-03-31T23:00:00-05:00',
  to: ['ana@rival.example'],
  tags: ['7', 'vip'],
  lines: [{ code: '55', parts: { code: '56' } }],
  extra: { any: 1 },
};

const HIT_OR_MISS = (when) => ({ type: 'rules', rules: [{ when, text: 'hit' }, { text: 'miss' }] });

/** Whether the pattern matches the call as `called`, as `notCalled` and as a rule. All three have to agree. */
async function matches(pattern, input, call) {
  const tool = spyTool('refund', { input, simulation: HIT_OR_MISS(pattern) });
  const { checks, toolsUsed } = await rehearse(agentThatCalls([tool], [['refund', call]]), {
    scenarios: [oneStep({ called: 'refund', with: pattern }, { notCalled: 'refund', with: pattern })],
  });
  const [{ passed }, opposite] = checks;
  expect([opposite.passed, toolsUsed[0].output]).toEqual([!passed, passed ? 'hit' : 'miss']);
  return passed;
}

async function expectRefusal(pattern, input, message) {
  const tool = (simulation) => spyTool('refund', { input, simulation });
  const real = tool();
  const rules = HIT_OR_MISS(pattern);
  for (const [tools, settings, place] of [
    [
      [real],
      { scenarios: [oneStep(), { ...oneStep({ notCalled: 'refund', with: pattern }), name: 'two' }] },
      'expect[0].with',
    ],
    [[tool(rules)], {}, 'refund.simulation.rules[0].when'],
    [[real], { simulations: { refund: rules } }, 'simulations.refund.rules[0].when'],
    [
      [real],
      { scenarios: [{ ...oneStep(), simulations: { refund: rules } }] },
      'scenarios[0].simulations.refund.rules[0].when',
    ],
  ]) {
    const error = await rehearse(agentThatCalls(tools, [['refund', CALL]]), settings).catch(
      (thrown) => thrown,
    );
    expect(error.message).toContain(place);
    expect(error.message).toContain(message);
  }
  expect(real.received).toEqual([]);
}

describe('a pattern is read through the schema of its tool', () => {
  test.each([
    [{ id: 1042 }, true],
    [{ id: 1043 }, false],
    [{ id: { $gt: '900' } }, true],
    [{ id: { $oneOf: [7, 1042] } }, true],
    [{ euros: '1200.50', count: '3' }, true],
    [{ euros: { $gt: '1000', $lt: 1201 } }, true],
    [{ euros: { $gt: '1300' } }, false],
    [{ urgent: 'yes' }, true],
    [{ urgent: 'false' }, false],
    [{ status: 'Open' }, true],
    [{ mood: 'cross', note: { $oneOf: [null, 'x'] } }, true],
    [{ day: { $gt: '2026-03' } }, true],
    [{ at: '2026-04-01T04:00:00Z' }, true],
    [{ at: { $gt: '2026-04-01T00:00:00Z' } }, true],
    [{ to: 'ana@rival.example' }, true],
    [{ to: { $contains: '@rival.' } }, true],
    [{ tags: [7, 'vip'] }, true],
    [{ tags: { $contains: 7 } }, true],
    [{ tags: { $contains: 'vi' } }, false],
    [{ lines: { $contains: { code: 55, parts: { code: 56 } } } }, true],
    [{ extra: { any: 1 } }, true],
    [{ extra: { any: '1' } }, false],
  ])('%j matches: %s', async (pattern, expected) => {
    expect(await matches(pattern, INPUT, CALL)).toBe(expected);
  });

  test.each([
    [{ euros: '1200,5' }, 'Expected a number, but found "1200,5". Write a number with no thousands'],
    [{ euros: { $gt: '1,000' } }, 'euros.$gt: No call could match this. Expected a number'],
    [{ euros: '1.200' }, 'no thousands separator'],
    [{ euros: -5 }, 'it must be >= 0'],
    [{ euros: { $gt: 5000 } }, 'no number beyond 5000'],
    [{ euros: { $gt: 10, $lt: 5 } }, 'between 10 and 5'],
    [{ euros: { $contains: 12 } }, '$contains looks in text or in a list'],
    [{ count: 1.5 }, 'Expected a whole number'],
    [{ count: { $gt: 1, $lt: 2 } }, 'between 1 and 2'],
    [{ count: { $matches: '^3' } }, '$matches looks in text'],
    [{ id: { $gt: 1000 } }, 'cannot be compared with a number'],
    [{ id: null }, 'Expected text, but found null'],
    [{ id: ['1', '2'] }, '$oneOf'],
    [{ id: { $oneOf: [] } }, 'cannot be empty'],
    [{ eruos: 5 }, 'There is no argument "eruos". Did you mean "euros"?'],
    [{ lines: [{ parts: { cod: '1' } }] }, 'Did you mean "code"?'],
    [{ urgent: 'maybe' }, 'Expected true or false'],
    [{ status: { $oneOf: ['open', 'clsed'] } }, 'Did you mean "closed"?'],
    [{ status: { $contains: 'refund' } }, 'The tool takes only: open, closed.'],
    [{ day: '31/03/2026' }, 'format "date"'],
    [{ day: { $lt: '31/03/2026' } }, 'Write the year first'],
    [{ note: { $lt: '31/03/2026' } }, 'Write the year first'],
    [{ note: { $gt: '1,000' } }, 'cannot be compared with a number'],
    [{ sku: 12 }, 'must match pattern'],
    [{ tags: 'vip' }, '$contains'],
    ['1042', 'Expected a set of names'],
  ])('%j could never match, and is refused before anything runs', async (pattern, message) => {
    await expectRefusal(pattern, INPUT, message);
  });

  test('a tool that takes text', async () => {
    expect(await matches(1042, undefined, '1042')).toBe(true);
    expect(await matches('two\nlines\n', undefined, 'two\nlines')).toBe(true);
    await expectRefusal({ id: '1042' }, undefined, 'Expected text');
  });

  test('a Zod tool is matched on what it would get, and on what was written', async () => {
    const input = z.object({
      id: z
        .string()
        .trim()
        .toUpperCase()
        .regex(/^A-\d+$/),
      mode: z.enum(['full', 'part']).default('full'),
      tags: z.string().transform((list) => list.split(',')),
    });
    const call = { id: 'a-1', tags: 'x,y' };
    expect(await matches({ id: 'A-1', mode: 'full', tags: ['x', 'y'] }, input, call)).toBe(true);
    expect(await matches(call, input, call)).toBe(true);
    expect(await matches({ mode: 'part' }, input, call)).toBe(false);
    await expectRefusal({ mode: 'ful' }, input, 'Did you mean "full"?');
    await expectRefusal({ id: 1 }, input, 'must match pattern');
    await expectRefusal({ tag: 'x' }, input, 'Did you mean "tags"?');
  });

  test.each([[/^A/], [new Date(0)], [undefined], [Number.NaN]])('%s is no part of a pattern', async (id) => {
    const agent = agentThatCalls([spyTool('refund', { input: INPUT })], []);
    await expect(
      rehearse(agent, { scenarios: [oneStep({ called: 'refund', with: { id } })] }),
    ).rejects.toThrow('with.id');
  });

  test("a rule of a connector's default has to fit only one of its actions", async () => {
    const post = (name) => ({
      post: { operationId: name, parameters: [{ name, in: 'query', schema: text }], responses: {} },
    });
    const { folder } = folderWith({
      'api.json': JSON.stringify({ openapi: '3.0.0', paths: { '/a': post('a'), '/b': post('b') } }),
    });
    const run = async (when) => {
      const api = await defineConnector({
        name: 'api',
        type: 'openapi',
        spec: `${folder}/api.json`,
        baseUrl: 'http://127.0.0.1:9',
        defaultSimulation: HIT_OR_MISS(when),
      });
      return rehearse(
        agentThatCalls(api, [
          ['api_a', { a: '1' }],
          ['api_b', { b: '1' }],
        ]),
      );
    };
    expect((await run({ b: 1 })).toolsUsed.map(({ output }) => output)).toEqual(['miss', 'hit']);
    await expect(run({ c: 1 })).rejects.toThrow('There is no argument "c"');
  });
});

describe('in files', () => {
  const run = (name, content, call = CALL) => {
    const tool = spyTool('refund', { input: INPUT, simulation: { type: 'fixed', text: 'ok' } });
    const { folder } = folderWith({ [name]: content });
    return evaluate({ agent: agentThatCalls([tool], [['refund', call]]), scenarios: `${folder}/${name}` });
  };
  const inYaml = (pattern) =>
    `- name: one\n  steps:\n    - say: Go\n      expect:\n        - notCalled: refund\n          with:\n            ${pattern}\n`;
  const inTable = (pattern) => `name,say,notCalled,with\none,Go,refund,"${pattern}"\n`;

  test.each([
    ['id: 1.10', { id: '1.10' }],
    ['id: +34600111222', { id: '+34600111222' }],
    ['id: True', { id: 'True' }],
    ['euros: 12.50', { euros: 12.5 }],
    ['extra: { any: 12.50 }', { extra: { any: 12.5 } }],
  ])('"%s" means what was written', async (pattern, call) => {
    expect((await run('s.yaml', inYaml(pattern), call)).summary.failed).toBe(1);
    expect((await run('s.csv', inTable(pattern), call)).summary.failed).toBe(1);
  });

  test.each([
    ['s.yaml', inYaml('euros: 1200,5'), /s\.yaml:7: .*Expected a number/],
    ['s.yaml', inYaml('euros: { $lt: .inf }'), /s\.yaml:7: .inf is not a number/],
    ['s.csv', inTable('euros: 1200,5'), /s\.csv.*2.*Expected a number/],
    [
      's.jsonl',
      [oneStep(), { ...oneStep({ called: 'refund', with: { x: 1 } }), name: 'two' }]
        .map((each) => JSON.stringify(each))
        .join('\n'),
      /s\.jsonl:2: .*no argument "x"/,
    ],
  ])('a fault in %s has its place', async (name, content, message) => {
    await expect(run(name, content)).rejects.toThrow(message);
  });

  test('a rule in a project file is refused with its line', async () => {
    const project = `models: { main: { provider: scripted, replies: [Hi] } }
tools:
  refund:
    type: http
    url: http://127.0.0.1:9
    input: { type: object, properties: { euros: { type: number } } }
    simulation:
      type: rules
      rules:
        - { when: { euros: { $gt: 1.000 } }, error: Too much }
agents: { support: { model: main, tools: [refund] } }
evaluations: { all: { agent: support, scenarios: [{ name: one, steps: [{ say: Go }] }] } }
`;
    expect(await folderWith({ 'ensayo.yaml': project }).ensayo(['eval'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ensayo.yaml:10: tools.refund.simulation.rules[0].when.euros.$gt'),
    });
  });
});

describe('ok', () => {
  const rules = [{ when: 'gone', error: 'HTTP 404' }, { text: 'done' }];
  const agent = agentThatCalls(
    [spyTool('refund', { simulation: { type: 'rules', rules } })],
    [
      ['refund', 'gone'],
      ['refund', 'here'],
    ],
  );

  test('counts only the calls that succeeded, or only those that failed', async () => {
    const { checks } = await rehearse(agent, {
      scenarios: [
        oneStep(
          { called: 'refund', with: 'gone', ok: true },
          { called: 'refund', with: 'gone', ok: false },
          { called: 'refund', ok: true, times: 1 },
          { notCalled: 'refund', with: 'gone', ok: true },
          { notCalled: 'refund', ok: false },
        ),
      ],
    });
    expect(checks.map(({ passed }) => passed)).toEqual([false, true, true, true, false]);
    expect(checks[0].reason).toBe(
      'Expected "refund" to be called successfully with "gone", but it was called 2 times, with "gone" and "here". Failed calls: 1.',
    );
  });

  test('is a column of a table', async () => {
    const { folder } = folderWith({
      's.csv': 'name,say,called,with,ok\na,Go,refund,gone,yes\nb,Go,refund,gone,no\n',
    });
    const { attempts } = await evaluate({ agent, scenarios: `${folder}/s.csv` });
    expect(attempts.map(({ status }) => status)).toEqual(['failed', 'passed']);
  });
});
