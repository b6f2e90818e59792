import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { answer, lastMessage, modelServer, sendJson } from '../../../test/servers.ts';
import { providers, refusal, setUp } from '../../../test/wire/providers.ts';
import { createAgent, evaluate } from '../../index.ts';

const tooMany = (headers) => (response) => sendJson(response, { error: 'Slow down.' }, 429, headers);
const SOON = { 'retry-after-ms': '1' };

function rateLimit(most, windowMs, namesWait) {
  let [endsAt, taken] = [0, 0];
  return () => {
    if (Date.now() >= endsAt) [endsAt, taken] = [Date.now() + windowMs, 0];
    if (taken++ < most) return answer('ok');
    return tooMany(namesWait ? { 'retry-after-ms': String(endsAt - Date.now()) } : {});
  };
}

function concurrencyLimit(most, headers) {
  let open = 0;
  return async () => {
    if (open >= most) return tooMany(headers);
    open++;
    await sleep(10);
    open--;
    return answer('ok');
  };
}

async function agentAt(script, settings) {
  const server = await modelServer(script, settings);
  return { ...server, agent: createAgent({ model: server.model, tools: ['calculator'] }) };
}

const runOf = (agent, repeat = 64) => evaluate({ agent, scenarios: [oneStep()], repeat, concurrency: 64 });

test.each([
  ['a rate limit', rateLimit(8, 100, true)],
  ['a rate limit that names no wait', rateLimit(12, 200, false)],
  ['a concurrency limit', concurrencyLimit(3, SOON)],
  ['a concurrency limit that names no wait', concurrencyLimit(3, {})],
])('64 attempts at once all pass under %s, without hammering the server', async (_, limit) => {
  const { agent, bodies } = await agentAt(limit);
  expect((await runOf(agent)).summary).toMatchObject({ passed: 64 });
  expect(bodies.length).toBeLessThan(64 * 3);
});

test('a rehearsal sits out a window that is longer than its retries', async () => {
  const { agent } = await agentAt(rateLimit(2, 800, false), { maxRetries: 1 });
  expect((await runOf(agent, 4)).summary).toMatchObject({ passed: 4 });
});

test('a rehearsal that starts inside a rate limit waits for it to lift', async () => {
  const { agent } = await agentAt([...Array(6).fill(tooMany({ 'retry-after': '0' })), answer('ok')]);
  expect((await runOf(agent, 1)).summary).toMatchObject({ passed: 1 });
});

test('a provider that refuses everything ends every attempt in an error, after a few shared tries', async () => {
  const { agent, bodies } = await agentAt([tooMany(SOON)]);
  const { summary, attempts } = await runOf(agent);
  expect(summary).toMatchObject({ errored: 64 });
  expect(attempts[0].error).toMatch(/rate limit.*"maxRetries".*HTTP 429. It said: Slow down/);
  expect(bodies.length).toBeLessThan(64 * 2);
});

test('a live step gives up after maxRetries, even just after a reply, and the model works again later', async () => {
  const { agent, bodies } = await agentAt([answer('ok'), ...Array(4).fill(tooMany(SOON)), answer('again')]);
  await agent.run('One.');
  await expect(agent.run('Two.')).rejects.toThrow('rate limit');
  expect(bodies).toHaveLength(5);
  expect((await agent.run('Three.')).output).toBe('again');
});

test('a request that is always refused fails alone', async () => {
  const { agent } = await agentAt((body) => (lastMessage(body) === 'Huge.' ? tooMany(SOON) : answer('ok')));
  const ends = await Promise.allSettled(['Huge.', ...Array(20).fill('Go.')].map((say) => agent.run(say)));
  expect(ends.map(({ status }) => status)).toEqual(['rejected', ...Array(20).fill('fulfilled')]);
});

test('a named wait holds back other requests too, and an abort ends it for each', async () => {
  const { agent, bodies } = await agentAt([tooMany({ 'retry-after': '50' })], { maxRetries: 0 });
  await expect(agent.run('One.')).rejects.toThrow('rate limit');
  const steps = ['Two.', 'Three.'].map((say) => agent.run(say, { signal: AbortSignal.timeout(50) }));
  expect(await Promise.all(steps)).toMatchObject([{ status: 'aborted' }, { status: 'aborted' }]);
  expect(bodies).toHaveLength(1);
});

test('more go at once again when the limit has lifted', async () => {
  let [asked, open, most] = [0, 0, 0];
  const { agent } = await agentAt(async () => {
    if (asked++ === 0) return tooMany(SOON);
    most = Math.max(most, ++open);
    await sleep(10);
    open--;
    return answer('ok');
  });
  await agent.run('Go.');
  await runOf(agent);
  expect(most).toBeGreaterThan(2);
});

test.each(providers)('$name uses up no retry while other requests get through', async (provider) => {
  const slow = { ...answer('ok'), instead: (response, _, end) => sleep(100).then(() => response.end(end)) };
  const script = [slow, refusal(429, 'Slow down.'), answer('ok')];
  const { agent } = await setUp(provider, script, { maxRetries: 0 }, { protocol: 'native' });
  const steps = await Promise.all([agent.run('One.'), agent.run('Two.')]);
  expect(steps).toMatchObject([{ output: 'ok' }, { output: 'ok' }]);
});

test('the command line says once that it is slowing down', async () => {
  const { baseUrl } = await modelServer([tooMany(SOON), tooMany(SOON), answer('ok')]);
  const { ensayo } = folderWith({
    'ensayo.yaml': {
      format: 1,
      models: { main: { provider: 'openai-compatible', baseUrl, model: 'test' } },
      agents: { clerk: { model: 'main', tools: ['calculator'] } },
    },
  });
  const { stdout, stderr } = await ensayo(['ask', 'clerk', 'Go.']);
  expect(stdout).toBe('ok\n');
  expect(stderr.match(/Slowing down/g)).toHaveLength(1);
});
