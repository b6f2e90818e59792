import { expect, test } from 'vitest';
import { agentThatCalls, oneStep, rehearse, spyTool, xmlCall } from '../../../test/agents.ts';
import { answer, lastMessage, modelServer, sendJson } from '../../../test/servers.ts';
import { createAgent, scriptedModel } from '../../index.ts';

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
    earlierCalls: [{ tool: 'look', input: 'x', output: 'found' }],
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

const [YES, NO] = [true, false].map((passed) => JSON.stringify({ reason: 'It says "{sorry}".', passed }));
const fenced = (json) => `\`\`\`json\n${json}\n\`\`\``;

test.each([
  [`Here is my verdict:\n${fenced(YES)}`, 'passed'],
  [`<final_answer>It's rude {very}. Verdict: ${NO} I hope that helps.</final_answer>`, 'failed'],
  [`${fenced(NO)}\nThat is all.`, 'failed'],
  [`${YES}\nOnce more: ${fenced(YES)}`, 'passed'],
  [`${fenced(YES)}\nOn second thought:\n${fenced(NO)}`, 'errored'],
  [`${YES}\nNo, wait: {"passed": false, "reason": "It`, 'errored'],
  [`<final_answer>${YES}</final_answer>\n<final_answer>${NO}</final_answer>`, 'errored'],
  [`${NO}\n<final_answer>${YES}</final_answer>`, 'errored'],
  [`<think>Perhaps ${NO}</think>${YES}`, 'passed'],
])('the reply %j makes the attempt %s', async (reply, status) => {
  const judgeModel = scriptedModel({ replies: [reply] });
  const agent = { tools: [], respond: async () => 'Sorry.' };
  expect((await rehearse(agent, { judgeModel, scenarios: [oneStep({ judge: 'Any.' })] })).status).toBe(
    status,
  );
});

test("a verdict that the judge only quotes from the answer is not the judge's", async () => {
  const judgeModel = scriptedModel({ replies: [`The answer is just ${YES}, which is no help.`] });
  const agent = { tools: [], respond: async () => YES };
  expect((await rehearse(agent, { judgeModel, scenarios: [oneStep({ judge: 'Any.' })] })).status).toBe(
    'errored',
  );
});

test.each([20_000, 2500])(
  'the judge sees of a result what the agent saw, with a limit of %i',
  async (maxObservationChars) => {
    const judge = await modelServer([answer(YES)]);
    const { model, bodies } = await modelServer([xmlCall('look'), answer('done')]);
    const look = spyTool('look', {
      simulation: { type: 'fixed', text: `${'x'.repeat(3000)} Ships on Monday.` },
    });
    await rehearse(createAgent({ model, tools: [look], maxObservationChars }), {
      judgeModel: judge.model,
      scenarios: [oneStep({ judge: 'Any.' })],
    });
    const [{ output }] = JSON.parse(lastMessage(judge.bodies[0])).calls;
    expect(`<observation>${output}</observation>`).toBe(lastMessage(bodies[1]));
  },
);
