import { describe, expect, test } from 'vitest';
import { agentThatCalls, spyTool } from '../../test/agents.ts';
import { LIBRARY, startNode } from '../../test/cli.ts';
import { answer, calls, lastMessage, modelServer } from '../../test/servers.ts';
import { createAgent, defineTool } from '../index.ts';

const stored = (value) => JSON.parse(JSON.stringify(value));

describe.each(['xml', 'native'])('approval with the %s protocol', (protocol) => {
  async function paused() {
    const [note, pay] = [spyTool('note'), spyTool('pay', { approval: true })];
    const { model, bodies } = await modelServer([
      calls(['note', 'a'], ['pay', '1'], ['pay', '2']),
      answer('ok'),
    ]);
    const agent = () => createAgent({ model, tools: [note, pay], protocol });
    return { note, pay, bodies, agent, first: await agent().run('Go.') };
  }

  test('the step pauses before the call, and one approval covers one call', async () => {
    const { note, pay, agent, first } = await paused();
    expect(first).toMatchObject({
      status: 'awaiting_approval',
      pending: { format: 1, call: { tool: 'pay', input: '1' } },
    });
    expect(pay.received).toEqual([]);

    const second = await agent().resume(stored(first.pending), { approved: true });
    expect([second.status, pay.received]).toEqual(['awaiting_approval', ['1']]);
    const third = await agent().resume(stored(second.pending), { approved: true });
    expect(third).toMatchObject({ output: 'ok', usage: { inputTokens: 20 } });
    expect([note.received, pay.received, third.toolsUsed.length]).toEqual([['a'], ['1', '2'], 3]);
  });

  test('a refusal goes to the model', async () => {
    const { pay, bodies, agent, first } = await paused();
    const second = await agent().resume(first.pending, { approved: false });
    await agent().resume(second.pending, { approved: false, reason: 'Too much.' });
    expect(lastMessage(bodies[1])).toContain(
      'refused this call, so it was not made. Their reason: Too much.',
    );
    expect(pay.received).toEqual([]);
  });
});

test('a pause inside another agent resumes in another process, and repeats no call', async () => {
  const program = `
    import { readFileSync } from 'node:fs';
    import { createAgent, defineTool, scriptedModel } from '${LIBRARY}';
    const made = [];
    const tool = (name, approval) => defineTool({ name, approval, run: () => made.push(name) });
    const calling = (...tools) => createAgent({ tools, model: scriptedModel({
      replies: [...tools.map(({ name }) => '<tool>' + name + '</tool><tool_input>x</tool_input>'), 'done'] }) });
    const agent = calling(defineTool({ name: 'helper', agent: calling(tool('note'), tool('pay', true)) }), tool('last'));
    const pending = readFileSync(0, 'utf8');
    const result = await (pending ? agent.resume(JSON.parse(pending), { approved: true }) : agent.run('Go.'));
    console.log(JSON.stringify({ made, result }));`;
  const run = async (input) => (await startNode(['--input-type=module', '-e', program], { input })).json();

  const first = await run('');
  expect(first).toMatchObject({ made: ['note'], result: { status: 'awaiting_approval' } });
  const second = await run(JSON.stringify(first.result.pending));
  expect(second.made).toEqual(['pay', 'last']);
  expect(second.result.toolsUsed.map(({ tool, ok, parentId }) => [tool, ok, parentId])).toEqual([
    ['helper', true, undefined],
    ['note', true, 'call_1'],
    ['pay', true, 'call_1'],
    ['last', true, undefined],
  ]);
});

test('approving an agent does not approve the calls inside it', async () => {
  const pay = spyTool('pay', { approval: true });
  const helper = defineTool({ name: 'helper', approval: true, agent: agentThatCalls([pay], ['pay']) });
  const agent = agentThatCalls([helper], ['helper']);
  const second = await agent.resume((await agent.run('Go.')).pending, { approved: true });
  expect([second.pending.call.tool, pay.received]).toEqual(['pay', []]);
});

test('an unknown format, or a decision that is not true or false, runs nothing', async () => {
  const pay = spyTool('pay', { approval: true });
  const agent = agentThatCalls([pay], ['pay']);
  const { pending } = await agent.run('Go.');
  await expect(agent.resume({ ...pending, format: 2 }, { approved: true })).rejects.toThrow('format 1');
  await expect(agent.resume(pending, { approved: 'no' })).rejects.toThrow('approved');
  expect(pay.received).toEqual([]);
});

test('a person who calls a tool directly approves by doing so', async () => {
  expect(await spyTool('pay', { approval: true }).run('1')).toBe('real pay');
});
