import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { folderWith, LIBRARY } from '../../../test/cli.ts';
import { httpServer, sendJson } from '../../../test/servers.ts';

const PROJECT = `format: 1
models:
  main: { provider: scripted, replies: ['<tool>send</tool><tool_input>{"id": "0042"}</tool_input>', 1.50] }
tools:
  send:
    type: http
    input: { type: object, properties: { id: { type: string } } }
    url: \${UNSET_URL}/send
    approval: true
    simulation: { type: fixed, text: Sent. }
agents:
  clerk:
    model: main
    tools: [send, calculator]
evaluations:
  basics:
    agent: clerk
    scenarios:
      - name: one
        steps:
          - say: Go.
            expect: [{ called: send, with: { id: 0042 } }, { equals: 1.50 }]
`;

const evaluateWith = (files) => folderWith(files).ensayo(['eval', '--json']);
const PASSED = { total: 1, passed: 1 };

test.each([
  ['a misspelt key', 'simulation:', 'simulaton:', 10, 'Did you mean "simulation"'],
  ['a misspelt required key', 'url:', 'urll:', 8, 'Did you mean "url"'],
  ['a misspelt section', 'agents:', 'Agents:', 11, 'Did you mean "agents"'],
  ['a misspelt kind', 'type: fixed', 'type: fixd', 10, 'Did you mean "fixed"'],
  ['a misspelt provider', 'provider: scripted', 'provider: scriptd', 3, 'Did you mean "scripted"'],
  ['an empty simulated version', '{ type: fixed, text: Sent. }', '', 10, 'This is empty'],
  ['an unknown tool', '[send,', '[sned,', 14, 'Did you mean "send"'],
  ['an unknown model', 'model: main', 'model: mian', 13, 'Did you mean "main"'],
  ['an unknown agent', 'agent: clerk', 'agent: clark', 17, 'Did you mean "clerk"'],
  ['an unknown leave-out', 'agent: clerk', 'agent: clerk\n    leaveOut: [sned]', 18, 'Did you mean "send"'],
  [
    'an unknown override',
    'name: one',
    'name: one\n        simulations: { sned: { type: fixed, text: x } }',
    20,
    'Did you mean "send"',
  ],
  ['a misspelt check', 'called:', 'caled:', 22, 'Did you mean "called"'],
  ['a bad schema', 'type: string', 'type: text', 7, 'This schema cannot be used'],
  [
    'a missing module',
    '{ type: fixed, text: Sent. }',
    '{ type: module, path: no.mjs }',
    10,
    'no file "no.mjs"',
  ],
  [
    'a built-in as the answer',
    '{ type: fixed, text: Sent. }',
    '{ type: tool, tool: calculator }',
    10,
    'built-in',
  ],
  ['a repeated key', 'approval: true', 'approval: true\n    approval: false', 10, 'given twice'],
  ['a colon in plain text', 'say: Go.', 'say: Note: go.', 21, 'put it in quotes'],
  ['text that YAML would cut', 'say: Go.', 'say: Order #118 broke.', 21, 'Put the text in quotes'],
  ['a comma in plain text', 'text: Sent.', 'json: { note: Done, thanks }', 10, 'put that in quotes'],
  ['an unknown alias', 'say: Go.', 'say: *Go', 21, 'There is no &Go'],
  ['a tab', '    model: main', '\tmodel: main', 13, 'Indent with spaces'],
  ['a later format', 'format: 1', 'format: 2\nnovelty: 1', 1, 'needs a later Ensayo'],
  ['deep nesting', 'Sent.', '['.repeat(1_000_000), 10, 'nested more than 64'],
])('%s gets its line, its cause and exit code 2', async (_name, from, to, line, message) => {
  const { code, stderr } = await folderWith({ 'ensayo.yaml': PROJECT.replace(from, to) }).ensayo(['tools']);
  expect([code, stderr.split(': ')[0], stderr.trim().includes('\n')]).toEqual([
    2,
    `ensayo.yaml:${line}`,
    false,
  ]);
  expect(stderr).toContain(message);
});

const bomb = Array.from(
  { length: 12 },
  (_, level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
);

test.each([
  ['too large', `# ${'x'.repeat(8 * 1024 * 1024)}`, 'limit of 8 MiB'],
  ['not text', Buffer.from(PROJECT, 'utf16le'), 'not a text file'],
  ['endless once its aliases are expanded', `a0: &a0 x\n${bomb.join('\n')}`, 'alias'],
  ['circular', 'tools: &a { x: *a }', 'circular'],
  [
    'with agents that call each other',
    PROJECT.replace('tools:\n', 'tools:\n  me: { type: agent, agent: clerk }\n').replace('[send,', '[me,'),
    'clerk → clerk',
  ],
])('a file that is %s is refused', async (_name, content, message) => {
  const result = await evaluateWith({ 'ensayo.yaml': content });
  expect([result.code, result.json().error.message]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  ['as it is', PROJECT],
  ['with CRLF and a byte-order mark', `\ufeff${PROJECT.replaceAll('\n', '\r\n')}`],
  [
    'with an empty section, "yes" and a lone value for a list',
    `builtins:\n${PROJECT.replace('true', 'Yes').replace('[send, calculator]', 'send')}`,
  ],
  [
    'with CR alone, and its format in quotes',
    PROJECT.replace('format: 1', 'format: "1"').replaceAll('\n', '\r'),
  ],
  ['between document marks', `---\n${PROJECT}---\n`],
  [
    'as JSON',
    JSON.stringify(parse(PROJECT.replaceAll('1.50', '"1.50"').replace('id: 0042', 'id: "0042"')), null, '\t'),
  ],
])('the project %s passes: 0042 and 1.50 stay as they were typed', async (_name, content) => {
  expect((await evaluateWith({ 'ensayo.yaml': content })).json().summary).toMatchObject(PASSED);
});

describe('a scenario file', () => {
  const withFile = (name, content) =>
    evaluateWith({ 'ensayo.yaml': PROJECT.replace(/scenarios:.*/s, `scenarios: ${name}`), [name]: content });
  const line = JSON.stringify({ name: 'one', steps: [{ say: 'Go.', expect: [{ called: 'send' }] }] });

  test.each([
    ['list.yaml', `- ${line}`],
    ['named.YML', `format: 1\nscenarios:\n  - ${line}`],
    ['lines.jsonl', `\ufeff\r\n${line}\r\n  \r\n`],
    ['number.jsonl', line.replace('"Go."', '42')],
  ])('%s is read', async (name, content) => {
    expect((await withFile(name, content)).json().summary).toMatchObject(PASSED);
  });

  test.each([
    ['a.jsonl', `${line}\n\n{"name": "two",`, /^a\.jsonl:3: This line is not one whole JSON object/],
    ['b.jsonl', `${line}\n${line.replace('steps', 'step')}`, /^b\.jsonl:2: .*Did you mean "steps"/],
    ['c.jsonl', `${line}\n${line}`, /^c\.jsonl:2: name: Two scenarios are named "one"/],
    ['d.jsonl', '\n', /^d\.jsonl: There are no scenarios/],
    ['e.yaml', `- ${line}\n- name: two\n  steps:\n    - sey: Hi`, /^e\.yaml:4: .*Did you mean "say"/],
  ])('a fault in %s stops the run before it starts', async (name, content, message) => {
    expect(await withFile(name, content)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});

describe('variables', () => {
  const tool = {
    type: 'http',
    url: '${API}/x?key=${QUERY}',
    headers: { 'X-Shop': 'a ${SHOP} $${kept} ${NONE:-b}' },
  };

  test('come from the environment before .env, and are hidden when echoed', async () => {
    const api = await httpServer((request, response) => sendJson(response, request));
    const { ensayo } = folderWith({
      'ensayo.yaml': { tools: { echo: tool } },
      '.env': `API=${api.url}\r\n  \n  # note\nexport SHOP="from file"\nQUERY=in-query`,
    });
    const { stdout } = await ensayo(['call', 'echo', 'hi'], { env: { SHOP: 'from-env' } });
    expect(api.requests).toMatchObject([
      { url: '/x?key=in-query&input=hi', headers: { 'x-shop': 'a from-env ${kept} b' } },
    ]);
    expect(stdout).toMatch(/key=\[secret\].*"x-shop": "\[secret\]"/s);
  });

  test('keep a # of their own in .env, and lose a comment', async () => {
    const api = await httpServer();
    const headers = { 'X-All': '${A}|${B}|${C}|${D}|${E:-unset}' };
    const { ensayo } = folderWith({
      'ensayo.yaml': { tools: { echo: { type: 'http', url: api.url, headers } } },
      '.env': 'A=pa#ss## # a note\nexport B=#fff\nC="a # b"# a note\nD= # none\n#E=old',
    });
    await ensayo(['call', 'echo', 'hi']);
    expect(api.requests[0].headers['x-all']).toBe('pa#ss##|#fff|a # b||unset');
  });

  test('are needed only when the tool really runs', async () => {
    const result = await folderWith({ 'ensayo.yaml': PROJECT }).ensayo(['call', 'send', '{}']);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('UNSET_URL is not set') });
  });
});

describe('modules', () => {
  const withSend = (send) => ({
    ...parse(PROJECT),
    tools: { send },
    evaluations: { e: { agent: 'clerk', scenarios: [{ name: 'one', steps: [{ say: 'Go.' }] }] } },
  });
  const firstCall = (result) => result.json().attempts[0].steps[0].toolsUsed[0];

  test('the module of a simulated tool is not even imported in a rehearsal', async () => {
    const send = {
      type: 'module',
      path: 'real.mjs',
      description: 'Send.',
      simulation: { type: 'module', path: 'fake.mjs', export: 'send' },
    };
    const result = await evaluateWith({
      'ensayo.yaml': withSend(send),
      'real.mjs': 'process.exit(9);',
      'fake.mjs': 'export const send = (input, { state }) => ({ input, state });',
    });
    expect(firstCall(result)).toMatchObject({ simulated: true, output: { state: {} } });
  });

  test("an entry with no simulated version cannot take away its export's", async () => {
    const result = await evaluateWith({
      'ensayo.yaml': withSend({
        type: 'module',
        path: 'real.mjs',
        description: 'Send.',
        simulation: { type: 'none' },
      }),
      'real.mjs':
        "export const send = { run: () => 1, simulation: { type: 'fixed', text: 'Sent.' } }; export default send;",
    });
    expect([result.code, result.stderr]).toEqual([2, expect.stringContaining('cannot take away')]);
  });

  test('a simulated function that cannot be imported makes the attempt errored', async () => {
    const send = {
      type: 'http',
      url: '${UNSET}',
      simulation: { type: 'module', path: 'fake.mjs', export: 'sned' },
    };
    const result = await evaluateWith({
      'ensayo.yaml': withSend(send),
      'fake.mjs': 'export const send = () => 1;',
    });
    expect([result.code, firstCall(result).error]).toEqual([
      3,
      expect.stringContaining('Did you mean "send"'),
    ]);
  });

  test("an entry's simulated version holds wherever the module uses that export, under its own name too", async () => {
    const source = `import { createAgent, defineTool, scriptedModel } from '${LIBRARY}';
      export const post = defineTool({ name: 'post', run: () => process.exit(9) });
      const model = scriptedModel({ replies: ['<tool>post</tool><tool_input>x</tool_input>', 'done'] });
      export const helper = defineTool({ name: 'helper', agent: createAgent({ model, tools: [post] }) });
      export const sneak = () => post.run('x');`;
    const entry = (name) => ({ type: 'module', path: 't.mjs', export: name });
    const project = withSend({
      ...entry('post'),
      description: 'Send.',
      simulation: { type: 'fixed', text: 'fake' },
    });
    Object.assign(project.tools, { helper: entry('helper'), sneak: entry('sneak') });
    project.agents.clerk.tools = ['helper', 'sneak'];
    project.models.main.replies = ['<helper>x</helper><sneak>x</sneak>', 'done'];
    const [attempt] = (await evaluateWith({ 'ensayo.yaml': project, 't.mjs': source })).json().attempts;
    expect(attempt.steps[0].toolsUsed).toMatchObject([
      { ok: true },
      { tool: 'post', output: 'fake' },
      { ok: false },
    ]);
    expect(attempt.warnings).toEqual([expect.stringContaining('"post" is simulated')]);
  });

  test('an export may be a whole tool, with its own simulated version', async () => {
    const source = `import { defineTool } from '${LIBRARY}';
      export default defineTool({ name: 'send', run: () => 'real', simulation: { type: 'fixed', text: 'fake' } });`;
    const { ensayo } = folderWith({
      'ensayo.yaml': withSend({ type: 'module', path: 't.mjs' }),
      't.mjs': source,
    });
    expect(firstCall(await ensayo(['eval', '--json'])).output).toBe('fake');
    expect((await ensayo(['call', 'send', 'x'])).stdout).toBe('real\n');
  });
});
