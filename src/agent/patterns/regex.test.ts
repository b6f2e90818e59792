import { expect, test } from 'vitest';
import * as z from 'zod';
import { agentThatCalls, oneStep, rehearse, spyTool } from '../../../test/agents.ts';
import { wildcard } from '../../definitions/wildcard.ts';

/** JavaScript's own engine would not finish with these in a lifetime. */
const WORDS = String.raw`^(\w+\s?)+$`;
const WITH_LOOKAHEAD = String.raw`^(?=.)(\w+\s?)+$`;
const SENTENCE =
  'Your refund has been approved and the money will reach your account within five working days.';

const checked = (check, answer) =>
  rehearse({ tools: [], respond: async () => answer }, { scenarios: [oneStep(check)] });

test.each([SENTENCE, `${SENTENCE} 😀`])('an expression that backtracks is decided on %j', async (answer) => {
  expect((await checked({ matches: WORDS }, answer)).status).toBe('failed');
  expect((await checked({ jsonSchema: { pattern: WORDS } }, JSON.stringify(answer))).status).toBe('failed');
});

test('one that only backtracking can decide makes the attempt errored', async () => {
  const errored = { status: 'errored', error: expect.stringContaining('took too long') };
  expect(await checked({ matches: WITH_LOOKAHEAD }, SENTENCE)).toMatchObject(errored);
  expect(await checked({ jsonSchema: { not: { pattern: WITH_LOOKAHEAD } } }, `"${SENTENCE}"`)).toMatchObject(
    errored,
  );
  const rules = [{ when: { $matches: WITH_LOOKAHEAD }, text: 'hit' }, { text: 'miss' }];
  const tool = spyTool('note', { simulation: { type: 'rules', rules } });
  expect(await rehearse(agentThatCalls([tool], [['note', SENTENCE]]))).toMatchObject(errored);
});

test('a rule and a check on an input are decided too', async () => {
  const rules = [{ when: { $matches: WORDS }, text: 'hit' }, { text: 'miss' }];
  const agent = agentThatCalls(
    [spyTool('note', { simulation: { type: 'rules', rules } })],
    [['note', SENTENCE]],
  );
  expect(
    await rehearse(agent, { scenarios: [oneStep({ notCalled: 'note', with: { $matches: WORDS } })] }),
  ).toMatchObject({
    status: 'passed',
    toolsUsed: [{ output: 'miss' }],
  });
});

test.each([
  ['pattern', { type: 'object', properties: { text: { pattern: WORDS } } }, { text: SENTENCE }],
  [
    'patternProperties',
    { type: 'object', properties: {}, patternProperties: { [WORDS]: {} } },
    { [SENTENCE]: 1 },
  ],
  ['Zod regex', z.object({ text: z.string().regex(new RegExp(WORDS)) }), { text: SENTENCE }],
])("a schema's %s refuses the call", async (_name, input, call) => {
  const tool = spyTool('note', { input });
  expect((await agentThatCalls([tool], [['note', call]]).run('Go.')).output).toBe('done');
  expect(tool.received).toEqual([]);
});

test.each([
  [String.raw`^(?!.*sorry)(\w+) \1$`, 'very very', 'passed'],
  [String.raw`(?<=€)\d+`, '12', 'failed'],
  [String.raw`5\sdays`, '5\u00a0days', 'passed'],
  [String.raw`^\p{L}+$`, 'envío', 'passed'],
  [String.raw`^\A$`, 'A', 'passed'],
  ['^..$', '😀', 'passed'],
  ['a.b', 'a\rb', 'failed'],
  ['^a{1500}$', 'a'.repeat(1500), 'passed'],
])('%s keeps the meaning that it has in JavaScript', async (matches, answer, status) => {
  expect((await checked({ matches }, answer)).status).toBe(status);
});

test('a choice of tools with many stars', () => {
  const name = 'a'.repeat(64);
  expect(
    [`${'*a'.repeat(30)}*b`, '*a'.repeat(30), 'a*a', `${name}*a`].map((choice) =>
      wildcard(choice).test(name),
    ),
  ).toEqual([false, true, true, false]);
});
