import { expect, test } from 'vitest';
import { agentThatCalls, oneStep, rehearse, spyTool } from '../../../test/agents.ts';
import { answer, lastMessage, modelServer, sendJson } from '../../../test/servers.ts';

async function judgedBy(script, scenario = oneStep({ judge: 'It is polite.' })) {
  const { model, bodies } = await modelServer(script);
  const agent = agentThatCalls([spyTool('look', { simulation: { type: 'fixed', text: 'found' } })], ['look']);
  return { bodies, attempt: await rehearse(agent, { judgeModel: model, scenarios: [scenario] }) };
}

test.each([
  [true, 'passed', 'holds'],
  [false, 'failed', 'does not hold'],
])('a verdict of %s is shown as model-labelled', async (passed, status, words) => {
  const { attempt } = await judgedBy([answer(JSON.stringify({ reason: 'Because.', passed }))]);
  const reason = `Model-labelled by test: "It is polite." ${words}. Because.`;
  expect(attempt).toMatchObject({ status, checks: [{ passed, reason, labelledBy: 'test' }] });
});

test('the judge is given the rubric apart from the evidence, which holds the earlier steps and the calls', async () => {
  const steps = [{ say: 'One.' }, { say: 'Two.', expect: [{ judge: 'It is polite.' }] }];
  const { bodies } = await judgedBy([answer('{"reason": "", "passed": true}')], { name: 'two', steps });
  expect(bodies[0].messages[0].content).toContain('It is polite.');
  expect(JSON.parse(lastMessage(bodies[0]))).toEqual({
    earlier: ['User: One.', 'Assistant: done'],
    user: 'Two.',
    calls: [{ tool: 'look', input: 'x', output: 'found' }],
    answer: 'done',
  });
});

test.each([
  ['is unreadable', answer('Looks fine, PASS.'), 'no readable verdict'],
  ['is not true or false', answer('{"reason": "Hm.", "passed": "maybe"}'), 'no readable verdict'],
  ['never comes', (response) => sendJson(response, {}, 401), 'HTTP 401'],
])('a verdict that %s makes the attempt errored, and it keeps its step', async (_name, reply, error) => {
  expect((await judgedBy([reply])).attempt).toMatchObject({
    status: 'errored',
    output: 'done',
    error: expect.stringContaining(error),
  });
});

test('an agent with no model needs a judgeModel, before anything runs', async () => {
  const agent = { tools: [], respond: async () => 'Hi.' };
  await expect(rehearse(agent, { scenarios: [oneStep({ judge: 'Any.' })] })).rejects.toThrow('"judgeModel"');
});
