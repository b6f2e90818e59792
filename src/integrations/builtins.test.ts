import { expect, test } from 'vitest';
import { agentThatCalls, oneStep, rehearse } from '../../test/agents.ts';
import { folderWith } from '../../test/cli.ts';
import { builtinTool } from '../index.ts';

const calculate = async (expression) =>
  (await agentThatCalls(['calculator'], [['calculator', expression]]).run('Go.')).toolsUsed[0];

test.each([
  ['2 + 3 * 4', 14],
  ['(2 + 3) × 4 =', 20],
  ['0.1 + 0.2', 0.3],
  ['100.10 - 100', 0.1],
  ['0.3 % 0.1', 0],
  ['123456789 * 987654321', 'about 1.21932631112635e+17'],
  ['-2^2', -4],
  ['2 ** 3 ** 2', 512],
  ['2^-1', 0.5],
  ['10 - 4 - 3', 3],
  ['7 % 4', 3],
  ['3 x 4', 12],
  ['1e3 / 8', 125],
  ['round(1.005, 2)', 1.01],
  ['max(1, sqrt(16), PI)', 4],
  ['9007199254740990 + 1', 9007199254740991],
  ['2^53', 'about 9.00719925474099e+15'],
])('the calculator gives %s as %s', async (expression, output) => {
  expect(await calculate(expression)).toMatchObject({ ok: true, output });
});

test.each([
  ['process.exit(1)', 'no function "process"'],
  ['constructor(1)', 'no function "constructor"'],
  ['1; 2', 'is not expected'],
  ['1,234 + 1', 'no commas'],
  ['sqrt(1,234)', 'no commas'],
  ['80 * 15%', 'as a fraction'],
  ['min(1,500, 200)', 'no commas'],
  ['0x10', 'is not expected'],
  ['log(100)', 'ln, log10 or log2'],
  ['1 / 0', 'divides by zero'],
  ['sqrt(-1)', 'not a real number'],
  ['1.7976931348623157e308', 'too large'],
  ['(1 + 2', 'ends too soon'],
  ['('.repeat(100), 'nested more than 64'],
  ['1+'.repeat(5001), 'limit of 10000'],
])('the calculator refuses %s', async (expression, message) => {
  expect((await calculate(expression)).error).toContain(message);
});

test.each([
  ['2026-03-01T23:30:00Z', {}, '2026-03-01T23:30:00Z'],
  ['2026-03-01', {}, '2026-03-01T00:00:00Z'],
  ['2026-07-01 23:30', { timeZone: 'Europe/Madrid' }, '2026-07-02T01:30:00+02:00'],
  ['2026-01-01T01:00+01:00', { timeZone: 'America/St_Johns' }, '2025-12-31T20:30:00-03:30'],
])('with now fixed at %s, current_time of %j is %s', async (now, input, output) => {
  const agent = agentThatCalls(['current_time'], [['current_time', input]]);
  expect((await rehearse(agent, { scenarios: [{ ...oneStep(), now }] })).toolsUsed).toMatchObject([
    { output },
  ]);
});

test('in live use, current_time reads the clock', async () => {
  const before = Date.now() - 1000;
  const [{ output }] = (await agentThatCalls(['current_time'], [['current_time', {}]]).run('Go.')).toolsUsed;
  expect(Date.parse(output)).toBeGreaterThan(before);
});

test.each(['01/02/2026', '2026-02-30', 'tomorrow'])('the date %s is refused', async (now) => {
  const run = rehearse(agentThatCalls(['current_time'], []), { scenarios: [{ ...oneStep(), now }] });
  await expect(run).rejects.toThrow('Write the year first');
});

test.each([
  ['web_search', 'kettle', 'Set "provider"'],
  ['send_email', { to: 'a@buyer.example', subject: 'Hi', body: 'Hello.' }, 'Set "url"'],
])(
  '%s with no settings rehearses when simulated, and in live use says what to set',
  async (name, input, fix) => {
    const agent = agentThatCalls([name], [[name, input]]);
    const { toolsUsed } = await rehearse(agent, {
      simulations: { [name]: { type: 'fixed', text: 'Done.' } },
    });
    expect(toolsUsed).toMatchObject([{ output: 'Done.', simulated: true }]);
    expect((await agent.run('Go.')).toolsUsed[0].error).toMatch(new RegExp(`${fix}.*builtins.${name}`));
  },
);

test('builtinTool refuses an unknown name or setting', () => {
  expect(() => builtinTool('websearch')).toThrow('Did you mean "web_search"?');
  expect(() => builtinTool('web_search', { apikey: 'a' })).toThrow('Did you mean "apiKey"?');
});

test('ensayo tools lists them all, and only send_email writes', async () => {
  const { items } = (await folderWith({ 'ensayo.yaml': { format: 1 } }).ensayo(['tools', '--json'])).json();
  expect(Object.fromEntries(items.map(({ name, readOnly }) => [name, readOnly]))).toEqual({
    web_search: true,
    fetch_page: true,
    send_email: false,
    calculator: true,
    current_time: true,
  });
});
