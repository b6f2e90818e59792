import { expect, test } from 'vitest';
import { agentThatCalls, oneStep, spyTool } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { answer, closedUrl, lastMessage, modelServer, sendJson } from '../../test/servers.ts';
import { createAgent, trial } from '../index.ts';
import { pairedInterval, pairsOf } from './paired-interval.ts';

test.each([
  [9, 3, 32, -0.02709, 0.389697],
  [1, 7, 21, -0.517232, -0.026003],
  [0, 0, 73, -0.049992, 0.049992],
  [0, 18, 200, -0.137766, -0.057687],
  [0.625, 2.125, 100, -0.066498, 0.029133],
])('%d wins and %d losses in %d have the reference interval', (wins, losses, size, low, high) => {
  expect(pairedInterval({ wins, losses, size })).toEqual([expect.closeTo(low, 5), expect.closeTo(high, 5)]);
});

test.each([
  [100, 1],
  [300, 1],
  [150, 5],
])(
  'a loss of exactly the margin, on %i scenarios and %i repeats, is seldom called good enough',
  (size, repeats) => {
    const RUNS = 2000;
    let state = 1;
    const random = () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return state / 2 ** 32;
    };
    const rate = (chance) =>
      Array.from({ length: repeats }, () => random() < chance).filter(Boolean).length / repeats;
    const lowerEnds = Array.from(
      { length: RUNS },
      () => pairedInterval(pairsOf(Array.from({ length: size }, () => rate(0.85) - rate(0.9))))[0],
    );
    const wrong = lowerEnds.filter((lower) => lower > -0.05).length / RUNS;
    expect(wrong).toBeGreaterThan(0.005);
    expect(wrong).toBeLessThan(0.04);
  },
);

const scenariosOf = (size) =>
  Array.from({ length: size }, (_, index) => ({
    name: `s${index}`,
    steps: [{ say: `${index}`, expect: [{ equals: 'yes' }] }],
  }));

/** It fails the scenarios before `failsUntil`, and is down for those from `downFrom` on. */
const script =
  ({ failsUntil = 0, downFrom = Number.POSITIVE_INFINITY } = {}) =>
  (body) => {
    const index = Number(lastMessage(body));
    return index >= downFrom
      ? (response) => sendJson(response, {}, 401)
      : answer(index < failsUntil ? 'no' : 'yes');
  };

async function trialOf(size, candidateScript) {
  const agentOn = async (replies, input) =>
    createAgent({
      model: (await modelServer(replies, { price: { input, output: input } })).model,
      tools: ['calculator'],
    });
  return trial({
    agent: await agentOn(script(), 4),
    candidate: await agentOn(script(candidateScript), 1),
    scenarios: scenariosOf(size),
  });
}

test('two agents that never disagree need 73 scenarios, and it says so beforehand', async () => {
  expect(await trialOf(73)).toMatchObject({
    verdict: 'good_enough',
    warnings: [],
    differing: [],
    saving: { cost: expect.closeTo(0.75), tokens: 0 },
  });
  expect(await trialOf(30)).toMatchObject({
    verdict: 'inconclusive',
    moreScenarios: 43,
    warnings: [expect.stringContaining('need 73')],
  });
});

test('a clear loss is worse, with the scenarios that differ', async () => {
  const { verdict, difference, differing } = await trialOf(200, { failsUntil: 18 });
  expect([verdict, differing.length, differing[0]]).toEqual([
    'worse',
    18,
    { scenario: 's0', baseline: 1, candidate: 0 },
  ]);
  expect(difference).toEqual({
    estimate: -0.09,
    interval: [expect.closeTo(-0.137766, 5), expect.closeTo(-0.057687, 5)],
    margin: 0.05,
  });
});

test('a verdict stands only if it holds whichever way the errored attempts would have gone', async () => {
  expect(await trialOf(100, { downFrom: 97 })).toMatchObject({ verdict: 'inconclusive', moreScenarios: 0 });
  expect((await trialOf(200, { downFrom: 199 })).verdict).toBe('good_enough');
  expect(await trialOf(5, { downFrom: 0 })).toMatchObject({
    verdict: 'inconclusive',
    saving: { cost: undefined },
  });
});

test('both runs are rehearsals, without the tools that are left out of trials', async () => {
  const [send, slow] = [
    spyTool('send', { simulation: { type: 'fixed', text: 'ok' } }),
    spyTool('slow', { leaveOutOfTrials: true }),
  ];
  const agent = () => agentThatCalls([send, slow], ['send', 'slow']);
  const { baseline, candidate } = await trial({
    agent: agent(),
    candidate: agent(),
    scenarios: [oneStep({ called: 'send' })],
    strict: true,
  });
  expect([baseline.summary.passed, candidate.summary.passed, send.received, slow.received]).toEqual([
    1,
    1,
    [],
    [],
  ]);
});

test("the command puts the verdict first, and keeps the baseline's model as the judge", async () => {
  const judging = (body) =>
    answer(body.messages[0].content.includes('You judge') ? '{"reason": "Fine.", "passed": true}' : 'yes');
  const [big, small] = [await modelServer(judging), await modelServer([answer('yes')])];
  const at = ({ baseUrl }) => ({ provider: 'openai-compatible', baseUrl, model: 'm' });
  const { ensayo } = folderWith({
    'ensayo.yaml': {
      models: { big: at(big), small: at(small) },
      agents: { clerk: { model: 'big', tools: ['calculator'] } },
      evaluations: { e: { agent: 'clerk', scenarios: [oneStep({ judge: 'It agrees.' })] } },
    },
  });
  const { code, stdout, stderr } = await ensayo(['trial', 'e', '--model', 'small']);
  expect(stdout).toMatch(
    /^Inconclusive: the candidate's pass rate is at most 79.4 points worse.*About 72 more/,
  );
  expect([code, stderr.includes('need 73'), big.bodies.length, small.bodies.length]).toEqual([1, true, 3, 1]);

  const lenient = await ensayo(['trial', 'e', '--agent', 'clerk', '--margin', '0.8', '--json']);
  expect([lenient.code, lenient.json()]).toMatchObject([
    0,
    { verdict: 'good_enough', candidate: { summary: { passed: 1 } } },
  ]);
  expect((await ensayo(['trial', 'e'])).code).toBe(2);
});

test('each side is named by its agent and model, and errors are to be mended before scenarios are added', async () => {
  const big = await modelServer([answer('yes')]);
  const { ensayo } = folderWith({
    '.env': 'NAME=large-1\n',
    'ensayo.yaml': {
      models: {
        big: { provider: 'openai-compatible', baseUrl: big.baseUrl, model: '${NAME}' },
        down: { provider: 'openai-compatible', baseUrl: await closedUrl(), model: 'm', maxRetries: 0 },
      },
      agents: {
        clerk: { model: 'big', tools: ['calculator'] },
        junior: { model: 'down', tools: ['calculator'] },
      },
      evaluations: { e: { agent: 'clerk', scenarios: [oneStep()] } },
    },
  });
  const { json, stderr } = await ensayo(['trial', 'e', '--agent', 'junior', '--json']);
  expect(json()).toMatchObject({
    baseline: { agent: 'clerk', model: 'large-1' },
    candidate: { agent: 'junior' },
  });
  expect(stderr).toContain('Mend what made 1 attempt end in an error');
});

test('a tool that is simulated for one agent and real for the other is refused', async () => {
  const real = spyTool('send');
  const simulated = spyTool('send', { simulation: { type: 'fixed', text: 'Sent.' } });
  const agents = [real, simulated].map((tool) => agentThatCalls([tool], ['send']));
  for (const [agent, candidate] of [agents, agents.toReversed()])
    await expect(trial({ agent, candidate, scenarios: [oneStep()] })).rejects.toThrow(
      '"send" is simulated for one',
    );
  expect(real.received).toEqual([]);
});

test('two agents made alike each have their own tool of a name', async () => {
  const made = (text) => {
    const send = spyTool('send', { simulation: { type: 'tool', tool: 'staging' } });
    return agentThatCalls([send, spyTool('staging', { run: () => text })], ['send']);
  };
  const { baseline, candidate } = await trial({
    agent: made('one'),
    candidate: made('two'),
    scenarios: [oneStep()],
  });
  expect([baseline, candidate].map(({ attempts }) => attempts[0].steps[0].toolsUsed[0].output)).toEqual([
    'one',
    'two',
  ]);
});
