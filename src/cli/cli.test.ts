import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ID_INPUT } from '../../test/agents.ts';
import { folderWith, ROOT } from '../../test/cli.ts';
import { answer, call, closedUrl, httpServer, lastMessage, modelServer } from '../../test/servers.ts';

/** It refunds when asked to, hangs when asked to, and otherwise repeats the user. */
function clerk(body) {
  const said = lastMessage(body);
  if (said.startsWith('<observation>')) return answer('Refunded.');
  return { Refund: call('refund', { id: 'A-1' }), Hang: () => {} }[said] ?? answer(said);
}

async function shop({ scenarios = ['Refund'], refund = {}, model = {} } = {}) {
  const [api, { baseUrl, bodies }] = [await httpServer(), await modelServer(clerk)];
  const project = {
    models: { main: { provider: 'openai-compatible', baseUrl, model: 'test', maxRetries: 0, ...model } },
    tools: {
      refund: {
        type: 'http',
        description: 'Refund.',
        input: ID_INPUT,
        method: 'POST',
        url: api.url,
        approval: true,
        simulation: { type: 'fixed', text: 'ok' },
        ...refund,
      },
      noisy: { type: 'module', path: 'noisy.mjs', readOnly: true },
    },
    agents: { clerk: { model: 'main', tools: ['refund', 'noisy'] } },
    evaluations: {
      refunds: {
        agent: 'clerk',
        scenarios: scenarios.map((say) => ({ name: say, steps: [{ say, expect: [{ called: 'refund' }] }] })),
      },
    },
  };
  const noisy = 'console.log("loading"); setInterval(() => {}, 1000); export default (text) => text;';
  return { api, bodies, ...folderWith({ 'ensayo.yaml': project, 'noisy.mjs': noisy }) };
}

const savedRun = (folder) => {
  const runs = join(folder, '.ensayo/runs');
  return readFileSync(join(runs, readdirSync(runs)[0]), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
};

describe('ask', () => {
  test('prints the answer alone, from an argument or standard input, with its tags if asked', async () => {
    const { ensayo } = await shop();
    expect(await ensayo(['ask', 'clerk', 'Hello'])).toMatchObject({ code: 0, stdout: 'Hello\n' });
    expect((await ensayo(['ask', 'clerk', '-', '--raw'], { input: 'Año\n' })).stdout).toBe(
      '<final_answer>Año</final_answer>\n',
    );
  });

  test('runs a tool that needs approval only with --approve', async () => {
    const { ensayo, api } = await shop();
    const waiting = await ensayo(['ask', 'clerk', 'Refund', '--json']);
    expect([waiting.code, waiting.json().status, api.requests]).toEqual([1, 'awaiting_approval', []]);
    expect(waiting.stderr).toContain('--approve refund');

    expect((await ensayo(['ask', 'clerk', 'Refund', '--json', '--approve', 'refund'])).json()).toEqual({
      status: 'answered',
      input: 'Refund',
      agent_output: {
        output: 'Refunded.',
        source_documents: [
          { page_content: '{"ok":true}', metadata: { source: 'tool_output', tool: 'refund' } },
        ],
      },
      raw: '<final_answer>Refunded.</final_answer>',
      toolsUsed: [
        {
          id: 'call_1',
          tool: 'refund',
          input: { id: 'A-1' },
          ok: true,
          output: { ok: true },
          simulated: false,
        },
      ],
      usage: { inputTokens: 20, outputTokens: 10 },
    });
    expect(api.requests).toHaveLength(1);
  });

  test('takes another model with --model', async () => {
    const [{ ensayo }, other] = [await shop(), await modelServer([answer('Other.')])];
    const { stdout } = await ensayo(['ask', 'clerk', 'Hi', '--model', `${other.baseUrl}#big`], {
      env: { ENSAYO_API_KEY: 'abcd' },
    });
    expect([stdout, other.bodies[0].model, other.requests[0].headers.authorization]).toEqual([
      'Other.\n',
      'big',
      'Bearer abcd',
    ]);
  });
});

test('chat keeps its conversation until /new', async () => {
  const { ensayo, bodies } = await shop();
  expect(await ensayo(['chat', 'clerk'], { input: 'One\n\nTwo\n/new\nThree\n' })).toMatchObject({
    code: 0,
    stdout: 'One\nTwo\nThree\n',
  });
  expect(bodies.map(({ messages }) => messages.length)).toEqual([2, 4, 2]);
});

test('call uses the real tool, and needs no approval', async () => {
  const { ensayo, api } = await shop();
  expect((await ensayo(['call', 'refund', '{"id": "A-1"}', '--json'])).json()).toMatchObject({
    ok: true,
    simulated: false,
  });
  expect(await ensayo(['call', 'refund', '{}'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"id" is required'),
  });
  expect(api.requests).toMatchObject([{ body: '{"id":"A-1"}' }]);
});

test('tools and plan print their JSON, whatever a module logs', async () => {
  const { ensayo } = await shop({ refund: { leaveOutOfTrials: true } });
  const { items } = (await ensayo(['tools', '--json'])).json();
  expect(items[0]).toMatchObject({ name: 'refund', description: 'Refund.', input: ID_INPUT });
  expect(items.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['noisy', 'calculator', 'current_time']),
  );
  expect((await ensayo(['plan', 'refunds', '--json'])).json().tools).toMatchObject([
    { tool: 'refund', answeredBy: 'simulation' },
    { answeredBy: 'real' },
  ]);
  expect((await ensayo(['plan', 'refunds', '--trial', '--json'])).json().tools[0].answeredBy).toBe('nobody');
});

describe('eval', () => {
  test('shows the plan and the labels in plain text, and touches nothing real', async () => {
    const { ensayo, api } = await shop({ scenarios: ['Refund', '\u001b[2Jhi'] });
    const { code, stdout } = await ensayo(['eval'], { env: { CI: 'true' } });
    expect(stdout).toMatch(
      /refund +simulated.*not covered.*Simulated version: the real tool was not called.*1 passed, 1 failed/s,
    );
    expect(stdout).not.toContain('\u001b');
    expect([code, api.requests]).toEqual([1, []]);
  });

  test('repeats, and judges by --min-pass-rate', async () => {
    const { ensayo } = await shop({ scenarios: ['Refund', 'Hello'] });
    const result = await ensayo([
      'eval',
      'refunds',
      '--json',
      '--repeat',
      '2',
      '--concurrency',
      '3',
      '--min-pass-rate',
      '0.5',
    ]);
    expect([result.code, result.json()]).toMatchObject([
      0,
      { evaluation: 'refunds', summary: { total: 4, passK: [0.5, 0.5] } },
    ]);
    expect((await ensayo(['eval', '--min-pass-rate', '51%'])).code).toBe(1);
  });

  test('--strict refuses before any request', async () => {
    const { ensayo, bodies } = await shop({ refund: { approval: false, simulation: { type: 'none' } } });
    expect(await ensayo(['eval', '--strict'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('really call refund'),
    });
    expect(bodies).toEqual([]);
  });

  test.each([
    ['SIGKILL', null, ['run', 'attempt']],
    ['SIGINT', 130, ['run', 'attempt', 'summary']],
  ])('has saved each finished attempt when it gets %s', async (signal, code, records) => {
    const { ensayo, bodies, folder } = await shop({ scenarios: ['Refund', 'Hang'] });
    const running = ensayo(['eval', '--concurrency', '1']);
    await expect.poll(() => bodies.length, { timeout: 60_000 }).toBe(3);
    running.child.kill(signal);
    expect((await running).code).toBe(code);
    expect(savedRun(folder).map(({ type }) => type)).toEqual(records);
    expect(savedRun(folder)[0].format).toBe(2);
  });
});

test.each([
  ['ask', 'clerk', 'Hi'],
  ['eval', '--min-pass-rate', '0'],
])('%s exits with 3 when the model is down', async (...args) => {
  const { ensayo } = await shop({ model: { baseUrl: await closedUrl() } });
  const result = await ensayo([...args, '--json']);
  expect([result.code, JSON.stringify(result.json())]).toEqual([
    3,
    expect.stringContaining('could not be reached'),
  ]);
});

test.each([
  ['ask', 'clerk', 'Refund', '--approve', 'refund'],
  ['chat', 'clerk'],
  ['call', 'refund', 'A-1'],
])('%s refuses to run inside a rehearsal', async (...args) => {
  const { ensayo, api, bodies } = await shop();
  const { code } = await ensayo(args, { env: { ENSAYO_REHEARSAL: '1' }, input: 'Refund\n' });
  expect([code, api.requests, bodies]).toEqual([2, [], []]);
});

test.each([
  [['ask', 'clark', 'Hi'], 'Did you mean "clerk"'],
  [['ask', 'clerk', 'Hi', '--approve', 'refnd'], 'Did you mean "refund"'],
  [['eval', 'refund'], 'Did you mean "refunds"'],
  [['eval', '--repeat', '0'], 'whole number'],
  [['eval', '--min-pass-rate', '90'], 'from 0 to 1'],
  [['evl'], 'Did you mean eval'],
  [['tools', '-p', 'nowhere.yaml'], 'There is no nowhere.yaml'],
])('%j is bad usage', async (args, message) => {
  expect(await (await shop()).ensayo(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('init writes a project that rehearses and runs, says that it is scripted, and overwrites nothing', async () => {
  const { ensayo, folder } = folderWith();
  const env = { ENSAYO_MODEL: 'scripted' };
  expect((await ensayo(['init'], { env })).code).toBe(0);
  expect(await ensayo(['eval'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Scripted model'),
  });
  expect(existsSync(join(folder, 'outbox.txt'))).toBe(false);
  expect((await ensayo(['ask', 'assistant', 'Tell Ana that the meeting is at ten.'])).stderr).toContain(
    'Scripted model',
  );
  expect(readFileSync(join(folder, 'outbox.txt'), 'utf8')).toContain('To Ana');
  expect((await ensayo(['init'], { env })).code).toBe(2);
});

test('the JSON Schema accepts the example and catches a typo', async () => {
  const fits = new Ajv({ strict: false }).compile((await folderWith().ensayo(['schema'])).json());
  const example = readFileSync(join(ROOT, 'examples/shop/ensayo.yaml'), 'utf8');
  expect(fits(parse(example))).toBe(true);
  expect(fits(parse(example.replace('type: fixed', 'type: fixd')))).toBe(false);
  expect(fits(parse(example.replace('notCalled', 'notcalled')))).toBe(false);
});

test('--version prints the version of the package', async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect((await folderWith().ensayo(['--version'])).stdout).toBe(`${version}\n`);
});
