import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANY_ANSWER, oneStep, xmlCall } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, httpServer, lastMessage, modelServer, sendJson } from '../../test/servers.ts';

const KEY = 'sk-very-private-123';
const main = { provider: 'openai-compatible', baseUrl: '${BASE_URL}', model: '${MODEL}', apiKey: '${KEY}' };

function projectSaying(...inputs) {
  const scenarios = inputs.map((say, index) => ({
    name: `s${index}`,
    steps: [{ say, expect: [ANY_ANSWER] }],
  }));
  const { folder, ensayo } = folderWith({
    'ensayo.yaml': {
      models: { main },
      agents: { helper: { model: 'main', tools: ['calculator'] } },
      evaluations: { smoke: { agent: 'helper', scenarios } },
    },
  });
  return { ensayo, saved: () => readFileSync(join(folder, 'replies.jsonl'), 'utf8') };
}

const live = ({ baseUrl }) => ({ env: { BASE_URL: baseUrl, MODEL: 'test', KEY } });

test('the file holds no key or address, and replays with no variable set', async () => {
  const server = await modelServer([answer(`Your key is ${KEY}.`)]);
  const { ensayo, saved } = projectSaying(`Is ${KEY} my key?`);
  for (const command of [['eval'], ['trial', 'smoke', '--model', 'main']])
    await ensayo([...command, '--record', 'replies.jsonl'], live(server));
  expect(saved()).toContain('Your key is [secret].');
  expect(saved()).not.toMatch(/private|127\.0\.0\.1/);

  const run = await ensayo(['eval', '--replay', 'replies.jsonl', '--json']);
  expect([run.code, run.json().replayed]).toEqual([0, true]);
  const trial = await ensayo(['trial', 'smoke', '--model', 'main', '--replay', 'replies.jsonl', '--json']);
  expect(trial.json().candidate).toMatchObject({ replayed: true, summary: { passed: 1 } });
  expect(server.requests).toHaveLength(3);
});

test("a real call is replayed with none of its tool's variables, and is not claimed", async () => {
  const shop = await httpServer(({ headers }, response) =>
    sendJson(response, { echo: headers.authorization }),
  );
  const { folder, ensayo } = folderWith({
    'ensayo.yaml': {
      models: { main: { provider: 'scripted', replies: [xmlCall('refund', {}), 'Done.'] } },
      tools: {
        refund: {
          ...{ type: 'http', method: 'POST', url: '${SHOP}', input: { type: 'object' } },
          auth: { type: 'bearer', token: '${KEY}' },
        },
      },
      agents: { helper: { model: 'main', tools: ['refund'] } },
      evaluations: { smoke: { agent: 'helper', scenarios: [oneStep({ called: 'refund', ok: true })] } },
    },
  });
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const runFile = (run) => read(`.ensayo/runs/${run.json().id}.jsonl`);
  const env = { SHOP: shop.url, KEY };
  const recorded = await ensayo(['eval', '--record', 'replies.jsonl', '--json'], { env });
  const replayed = await ensayo(['eval', '--replay', 'replies.jsonl', '--json']);
  expect([replayed.code, shop.requests.length]).toEqual([0, 1]);
  expect(replayed.json().attempts[0].steps[0].toolsUsed).toMatchObject([
    { output: { echo: 'Bearer [secret]' } },
  ]);
  expect(read('replies.jsonl')).not.toContain(KEY);
  expect([recorded, replayed].map((run) => runFile(run).includes('"type":"claim"'))).toEqual([true, false]);
});

test('no plan or label of a replay says that a call is real, in a run or a trial', async () => {
  const shop = await httpServer((_request, response) => sendJson(response, {}));
  const post = (path) => ({ type: 'http', method: 'POST', url: shop.url + path, input: { type: 'object' } });
  const { folder, ensayo } = folderWith({
    'ensayo.yaml': {
      models: { main: { provider: 'scripted', replies: [xmlCall('refund', {}), 'Done.'] } },
      tools: {
        refund: post('/refund'),
        mail: { ...post('/mail'), simulation: { type: 'tool', tool: 'staging' } },
        staging: post('/staging'),
      },
      agents: { helper: { model: 'main', tools: ['refund', 'mail', 'calculator'] } },
      evaluations: { smoke: { agent: 'helper', scenarios: [oneStep({ contains: 'Sorry' })] } },
    },
  });
  const formats = ['junit', 'markdown', 'csv'];
  const trial = ['trial', '--model', 'main'];
  expect((await ensayo(['eval', '--record', 'replies.jsonl'])).stdout).toMatch(/refund +REAL.*Real call/s);
  await ensayo([...trial, '--record', 'replies.jsonl']);

  const replay = ['--replay', 'replies.jsonl'];
  const run = await ensayo(['eval', ...replay, ...formats.flatMap((format) => [`--${format}`, format])]);
  const shown = await ensayo(['show', 'last']);
  const tried = await ensayo([...trial, ...replay, '--json']);
  for (const plan of [run.stdout, shown.stdout, tried.stderr]) {
    expect(plan).toMatch(/refund +replayed +its recorded results/);
    expect(plan).toContain('"staging" answers with its recorded results');
    expect(plan).toMatch(/calculator +replayed +it only computes/);
  }
  const reports = formats.map((format) => readFileSync(join(folder, format), 'utf8'));
  for (const text of [run.stdout, shown.stdout, ...reports]) {
    expect(text).toContain('Replayed: nothing real was called');
    expect(text).not.toMatch(/REAL|Real call|the real tool/);
  }
  expect(tried.json().candidate.plan.tools[0]).toMatchObject({ tool: 'refund', answeredBy: 'real' });
});

test('a replay misses once the variable that names the model has another value', async () => {
  const { ensayo } = projectSaying('Hello.');
  await ensayo(['eval', '--record', 'replies.jsonl'], live(await modelServer([answer('Hi.')])));
  const replayOn = (MODEL) => ensayo(['eval', '--replay', 'replies.jsonl', '--json'], { env: { MODEL } });
  expect((await replayOn('test')).code).toBe(0);
  expect((await replayOn('tiny')).json().attempts).toMatchObject([
    { status: 'errored', error: expect.stringContaining('the model, from "test" to "tiny"') },
  ]);
});

test('a killed recording leaves the file alone, and its replies are not paid for again', async () => {
  const { ensayo, saved } = projectSaying('one', 'two');
  const record = ['eval', '--record', 'replies.jsonl', '--concurrency', '1'];
  let [word, doomed] = ['old', undefined];
  const server = await modelServer((body) =>
    doomed && lastMessage(body) === 'two' ? () => doomed.child.kill('SIGKILL') : answer(word),
  );
  await ensayo(record, live(server));
  const before = saved();
  word = 'new';
  doomed = ensayo(record, live(server));
  await doomed;
  expect(saved()).toBe(before);

  doomed = undefined;
  expect((await ensayo([...record, '--resume'], live(server))).code).toBe(0);
  expect(saved()).toBe(before.replaceAll('>old<', '>new<'));
  expect(server.bodies.map(lastMessage)).toEqual(['one', 'two', 'one', 'two', 'two']);
});
