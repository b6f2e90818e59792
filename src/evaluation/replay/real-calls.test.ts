import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { agentThatCalls, ID_INPUT, oneStep, rehearse, spyTool } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { connect, unruly } from '../../../test/mcp-servers/stdio.ts';
import { closedUrl, httpServer, sendJson } from '../../../test/servers.ts';
import { builtinTool, createFlow, defineTool, trial } from '../../index.ts';

const newFile = () => join(folderWith().folder, 'replies.jsonl');
const post = (name, url, settings) =>
  defineTool({ name, type: 'http', method: 'POST', url, input: ID_INPUT, ...settings });
const flowOf = (tool, ...inputs) =>
  createFlow({ nodes: inputs.map((input, index) => ({ name: `n${index}`, tool, input })) });
const outputs = ({ toolsUsed }) => toolsUsed.map(({ output }) => output);

/** Records an attempt, and expects the same one from the file. */
async function roundTrip(agent, { meanwhile, ...settings } = {}) {
  const file = newFile();
  const { status, error, toolsUsed } = await rehearse(agent, { ...settings, record: file });
  meanwhile?.();
  const replayed = await rehearse(agent, { ...settings, replay: file });
  expect([replayed.status, replayed.error, replayed.toolsUsed]).toEqual([status, error, toolsUsed]);
  return { ...replayed, file, saved: readFileSync(file, 'utf8') };
}

test('a real call is made once, and the same call twice has its results in order', async () => {
  const shop = await httpServer(({ number }, response) =>
    sendJson(response, { id: 1234567890123456789n + BigInt(number) }),
  );
  const calls = ['B', 'A', 'B'].map((id) => ['refund', { id }]);
  const replayed = await roundTrip(agentThatCalls([post('refund', shop.url)], calls));
  expect(outputs(replayed).map(({ id }) => id % 1000n)).toEqual([789n, 790n, 791n]);
  expect(shop.requests).toHaveLength(3);
});

test.each([[''], [0], [false], [null], [undefined]])('so is a function that gives %j', async (output) => {
  const send = spyTool('send', { run: () => output });
  expect((await roundTrip(agentThatCalls([send], ['send']))).status).toBe('passed');
  expect(send.received).toHaveLength(1);
});

test.each([
  ['a read-only tool', (send) => agentThatCalls([send], ['send']), { readOnly: true }],
  ['a flow with no model', (send) => flowOf(send, '{input}')],
  [
    'a nested agent',
    (send) =>
      agentThatCalls(
        [defineTool({ name: 'ask', type: 'agent', agent: agentThatCalls([send], ['send']) })],
        ['ask'],
      ),
  ],
  [
    'a tool that answers for another',
    (tool) => agentThatCalls([spyTool('mail', { simulation: { type: 'tool', tool } })], ['mail']),
  ],
  ['an outside agent', (send) => ({ tools: [send], respond: ({ tools }) => tools.send.run('x') })],
  [
    'a simulated function',
    (send) => agentThatCalls([spyTool('mail', { simulation: (text) => send.run(text) })], ['mail']),
  ],
  [
    'a real function',
    (send) => agentThatCalls([spyTool('mail', { run: (text) => send.run(text) })], ['mail']),
  ],
])('nothing real is called through %s', async (_way, agentWith, settings) => {
  const send = spyTool('send', settings);
  const { status, saved } = await roundTrip(agentWith(send));
  expect([status, send.received.length]).toEqual(['passed', 1]);
  expect(saved.match(/"type":"call"/g)).toHaveLength(1);
});

test('no MCP server is started', async () => {
  const server = unruly();
  const { count } = await connect(server.settings);
  expect(outputs(await roundTrip(agentThatCalls([count], [['shop_count', {}]])))).toEqual(['1']);
  expect(server.heard('tools/call')).toHaveLength(1);
});

test('each side of a trial has its own results', async () => {
  const count = spyTool('count', { run: () => count.received.length });
  const agent = agentThatCalls([count], ['count']);
  const [file, settings] = [newFile(), { agent, candidate: agent, scenarios: [oneStep()] }];
  await trial({ ...settings, record: file });
  const { baseline, candidate } = await trial({ ...settings, replay: file });
  expect([baseline, candidate].flatMap(({ attempts }) => outputs(attempts[0].steps[0]))).toEqual([1, 2]);
});

test("the clock is the recording's, while a scenario's own time is read anew", async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2031-05-06T07:08:09Z') });
  onTestFinished(() => vi.useRealTimers());
  const agent = agentThatCalls([builtinTool('current_time')], [['current_time', {}]]);
  const replayed = await roundTrip(agent, { meanwhile: () => vi.setSystemTime('2032-01-01') });
  expect([replayed.status, outputs(replayed)]).toEqual(['passed', ['2031-05-06T07:08:09Z']]);

  const at = (now) => ({ scenarios: [{ ...oneStep(), now }] });
  const { file } = await roundTrip(agent, at('2030-01-01T00:00:00Z'));
  const { error } = await rehearse(agent, { ...at('2030-02-02T00:00:00Z'), replay: file });
  expect(error).toContain("What changed: a tool's result.");
});

test('the calculator needs no recording', async () => {
  const replayed = await roundTrip(agentThatCalls([builtinTool('calculator')], [['calculator', '6*7']]));
  expect(String(outputs(replayed))).toBe('42');
  expect(replayed.saved).not.toContain('"type":"call"');
});

test('an error, a lost answer and a call whose time ran out end as they did', async () => {
  const shop = await httpServer(({ url }, response) =>
    url === '/missing' ? sendJson(response, {}, 404) : response.destroy(),
  );
  const slow = spyTool('slow', { input: ID_INPUT, timeoutMs: 1, run: () => new Promise(() => {}) });
  const tools = [post('missing', `${shop.url}/missing`), post('dropped', shop.url), slow];
  const calls = tools.map(({ name }) => [name, { id: 'A' }]);
  const { status, toolsUsed } = await roundTrip(agentThatCalls(tools, calls));
  expect([status, shop.requests.length, slow.received.length]).toEqual(['passed', 2, 1]);
  expect(toolsUsed.map(({ ok, effectUnknown }) => [ok, effectUnknown])).toEqual([
    [false, undefined],
    [false, true],
    [false, true],
  ]);
});

test('an attempt whose answering tool was down does not pass when it is replayed', async () => {
  const simulation = { type: 'tool', tool: post('staging', await closedUrl()) };
  const agent = agentThatCalls(
    [spyTool('refund', { input: ID_INPUT, simulation })],
    [['refund', { id: 'A' }]],
  );
  expect((await roundTrip(agent)).status).toBe('errored');
});

test.each([
  [['B'], /What changed: the input of "send"\.\s+Recorded: "A .*Now: +"B /s],
  [['A', 'A'], /What changed: "send" is called more often than the 1 time/],
])('the calls %j, in place of the recorded one, make the attempt errored', async (words, message) => {
  const send = spyTool('send');
  const sending = (all) => flowOf(send, ...all.map((word) => `${word} {input}`));
  const { file } = await roundTrip(sending(['A']));
  const missed = await rehearse(sending(words), { replay: file });
  expect(missed).toMatchObject({ status: 'errored', error: expect.stringMatching(message) });
  expect(send.received).toHaveLength(1);
});

test('so does a tool that has lost its simulated version, though the agent makes light of it', async () => {
  const agentWith = (send) => ({
    tools: [send],
    respond: ({ tools }) => tools.send.run('x').catch(() => 'Ok'),
  });
  const { file } = await roundTrip(agentWith(spyTool('send', { simulation: { type: 'fixed', text: 'Ok' } })));
  const send = spyTool('send');
  const { status, error } = await rehearse(agentWith(send), { replay: file });
  expect([status, send.received]).toEqual(['errored', []]);
  expect(error).toContain('What changed: the recording has no real call to "send".');
});

test('a secret is saved in no input, result or error, even if it is first read after them', async () => {
  const token = 'sk-replayed-0123456789';
  const shop = await httpServer((_request, response) => sendJson(response, { bad: token }, 401));
  const tools = [
    spyTool('early', { run: () => ({ token }) }),
    post('refund', shop.url, { auth: { type: 'bearer', token } }),
  ];
  const agent = agentThatCalls(tools, [
    ['early', token],
    ['refund', { id: 'A' }],
  ]);
  const file = newFile();
  await rehearse(agent, { record: file });
  expect(readFileSync(file, 'utf8')).not.toContain(token);
  expect((await rehearse(agent, { replay: file })).status).toBe('passed');
});
