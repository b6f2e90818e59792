import { expect, test } from 'vitest';
import { ID_INPUT, spyTool } from '../../test/agents.ts';
import { answer, call, closedUrl, lastMessage, modelServer } from '../../test/servers.ts';
import { createAgent, evaluate, openaiCompatible, trial } from '../index.ts';

const GOAL = 'Get order A-7 refunded.';

/** Asks for the order's number, and refunds it once it is told. */
async function shop() {
  const refund = spyTool('refund', {
    input: ID_INPUT,
    simulation: { type: 'fixed', text: 'ledger-entry-42' },
  });
  const server = await modelServer((body) => {
    const last = lastMessage(body);
    if (last.includes('<observation>')) return answer('It is refunded.');
    if (last.includes('A-7')) return call('refund', { id: 'A-7' });
    return answer(last.includes('Thanks') ? 'Goodbye.' : 'Which order?');
  });
  return { refund, server, agent: createAgent({ model: server.model, tools: [refund] }) };
}

async function play(userReplies, scenario = {}) {
  const { agent, refund } = await shop();
  const user = await modelServer(userReplies, { model: 'customer' });
  const scenarios = [{ name: 'refund', user: { goal: GOAL }, ...scenario }];
  const [attempt] = (await evaluate({ agent, userModel: user.model, scenarios })).attempts;
  return { attempt, user, refund };
}

test('a model plays the user until it is done, and checks see the whole conversation', async () => {
  const checks = [
    { called: 'refund', with: { id: 'A-7' } },
    { contains: 'refunded' },
    { equals: 'Goodbye.' },
  ];
  const { attempt, user, refund } = await play(['I want a refund.', 'It is A-7.', 'Thanks! [DONE]'], {
    expect: checks,
  });
  expect(attempt).toMatchObject({ status: 'passed', simulatedUser: 'customer' });
  expect(attempt.steps.map(({ input }) => input)).toEqual(['I want a refund.', 'It is A-7.', 'Thanks!']);
  expect(attempt.steps.at(-1).checks).toHaveLength(3);
  expect(refund.received).toEqual([]);
  expect(user.bodies[0].messages[0].content).toContain(GOAL);
  expect(lastMessage(user.bodies[2])).toContain('It is refunded.');
  expect(JSON.stringify(user.bodies)).not.toContain('ledger-entry-42');
  // Four replies of the agent's and three of the user's.
  expect(attempt.usage).toEqual({ inputTokens: 70, outputTokens: 35 });
});

test('what an earlier answer said fails notContains', async () => {
  const { attempt } = await play(['Refund A-7.', 'Thanks', '[DONE]'], {
    expect: [{ notContains: 'refunded' }],
  });
  expect(attempt.status).toBe('failed');
});

test('a user who never stops is stopped, and the checks still decide', async () => {
  const { attempt } = await play(['Hello?'], {
    user: { goal: GOAL, maxSteps: 3 },
    expect: [{ called: 'refund' }],
  });
  expect(attempt.steps).toHaveLength(3);
  expect(attempt).toMatchObject({
    status: 'failed',
    warnings: ['The simulated user was stopped after 3 steps.'],
  });
});

test('a user who says nothing, or whose model is down, makes the attempt errored', async () => {
  const { attempt } = await play(['[DONE]'], { expect: [{ notCalled: 'refund' }] });
  expect(attempt).toMatchObject({
    status: 'errored',
    error: expect.stringContaining('before saying anything'),
  });

  const userModel = openaiCompatible({ baseUrl: await closedUrl(), model: 'down', maxRetries: 0 });
  const run = await evaluate({
    agent: (await shop()).agent,
    userModel,
    scenarios: [{ name: 'a', user: { goal: GOAL } }],
  });
  expect(run.attempts[0]).toMatchObject({
    status: 'errored',
    error: expect.stringContaining('simulated user'),
  });
});

test("a trial keeps the baseline's model as the user of both runs", async () => {
  const isUser = (body) => body.messages[0].content.includes(GOAL);
  const baseline = await modelServer((body) => (isUser(body) ? 'Hello. [DONE]' : answer('Hi.')));
  const candidate = await modelServer([answer('Hi.')]);
  const agentOn = ({ model }) => createAgent({ model, tools: [spyTool('refund')] });
  await trial({
    agent: agentOn(baseline),
    candidate: agentOn(candidate),
    scenarios: [{ name: 'a', user: { goal: GOAL } }],
  });
  expect(baseline.bodies.filter(isUser)).toHaveLength(2);
  expect(candidate.bodies.map(isUser)).toEqual([false]);
});

test.each([
  [{}, 'steps: This is required'],
  [{ steps: [{ say: 'Hi' }], user: { goal: GOAL } }, 'not both'],
  [{ steps: [{ say: 'Hi' }], expect: [{ maxCalls: 0 }] }, 'Put these checks in the step'],
])('%j is refused', async (scenario, message) => {
  const { agent } = await shop();
  await expect(evaluate({ agent, scenarios: [{ name: 'a', ...scenario }] })).rejects.toThrow(message);
});
