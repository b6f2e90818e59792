import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { agentThatCalls, rehearse, xmlCall } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { documentWith } from '../../../test/openapi.ts';
import { httpServer } from '../../../test/servers.ts';
import { defineConnector } from '../../index.ts';

const CRM = documentWith(['get', 'listContacts'], ['post', 'createContact'], ['delete', 'deleteContact']);
const fixed = (text) => ({ type: 'fixed', text });

function projectWith(connectors, { tools = ['crm'], calls = [], leaveOut, files, ...more } = {}) {
  const opened = Object.entries(connectors).map(([name, settings]) => [
    name,
    { type: 'openapi', spec: 'crm.yaml', baseUrl: '${CRM_URL}', ...settings },
  ]);
  return folderWith({
    'crm.yaml': CRM,
    ...files,
    'ensayo.yaml': {
      models: {
        main: { provider: 'scripted', replies: [...calls.map((tool) => xmlCall(tool, {})), 'done'] },
      },
      connectors: Object.fromEntries(opened),
      agents: { clerk: { model: 'main', tools } },
      evaluations: { e: { agent: 'clerk', leaveOut, scenarios: [{ name: 'one', steps: [{ say: 'Go.' }] }] } },
      ...more,
    },
  });
}

const planOf = async ({ ensayo }) =>
  (await ensayo(['plan', '--json'])).json().tools.map(({ tool, answeredBy }) => `${tool}: ${answeredBy}`);
const callsIn = (result) => result.json().attempts[0].steps[0].toolsUsed;

test("a default covers the other actions that write, and an action's own settings come first", async () => {
  const crm = {
    trustReadOnly: true,
    defaultSimulation: fixed('Done.'),
    actions: { deleteContact: { simulation: { type: 'none' } } },
  };
  expect(await planOf(projectWith({ crm }))).toEqual([
    'crm_listContacts: real',
    'crm_createContact: simulation',
    'crm_deleteContact: real',
  ]);
});

test('an agent may pick some actions, and an evaluation may leave out a whole connector', async () => {
  const project = projectWith(
    { crm: { prefix: '' }, old: {} },
    { tools: ['*teContact', 'createContact', 'old_listContacts'], leaveOut: ['old'] },
  );
  expect((await planOf(project)).sort()).toEqual([
    'createContact: real',
    'deleteContact: real',
    'old_createContact: nobody',
    'old_deleteContact: nobody',
    'old_listContacts: nobody',
  ]);
});

test('a staging connector answers each action by its name, reads too, and one that it lacks fails closed', async () => {
  const [real, staging] = [await httpServer(), await httpServer()];
  const { ensayo } = projectWith(
    {
      crm: { baseUrl: real.url, defaultSimulation: { type: 'connector', connector: 'staging' } },
      staging: { baseUrl: staging.url, spec: 'staging.yaml' },
    },
    {
      calls: ['crm_listContacts', 'crm_createContact', 'crm_deleteContact'],
      files: { 'staging.yaml': documentWith(['get', 'listContacts'], ['post', 'createContact']) },
    },
  );
  const result = await ensayo(['eval', '--json', '--strict']);
  expect(callsIn(result).map(({ ok, simulated }) => [ok, simulated])).toEqual([
    [true, true],
    [true, true],
    [false, true],
  ]);
  expect([result.code, real.requests, staging.requests.map(({ method }) => method)]).toEqual([
    3,
    [],
    ['GET', 'POST'],
  ]);
});

test('so does one in the library', async () => {
  const [real, staging] = [await httpServer(), await httpServer()];
  const settings = { type: 'openapi', spec: join(folderWith({ 'crm.yaml': CRM }).folder, 'crm.yaml') };
  const connector = await defineConnector({ ...settings, name: 'staging', baseUrl: staging.url });
  const tools = await defineConnector({
    ...settings,
    name: 'crm',
    baseUrl: real.url,
    defaultSimulation: { type: 'connector', connector },
  });
  await rehearse(agentThatCalls(tools, [['crm_createContact', {}]]));
  expect([real.requests.length, staging.requests.length]).toEqual([0, 1]);
  await tools[1].run({});
  expect([real.requests.length, staging.requests.length]).toEqual([1, 1]);
});

test("actions' names fit every provider, are unique, and do not depend on their order", async () => {
  const names = ['a.b', 'a/b', 'a_b', 'c d', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`, '1st'];
  const namesOf = async (own) => {
    const { folder } = folderWith({ 'a.yaml': documentWith(...own.map((name) => ['get', name])) });
    const tools = await defineConnector({
      name: 'api',
      prefix: '',
      type: 'openapi',
      spec: join(folder, 'a.yaml'),
      baseUrl: 'http://127.0.0.1',
    });
    return tools.map(({ name }) => name).sort();
  };
  const made = await namesOf(names);
  expect(new Set(made.filter((name) => /^[a-zA-Z_][\w-]{0,63}$/.test(name))).size).toBe(names.length);
  expect(made).toEqual(expect.arrayContaining(['a_b', 'c_d']));
  expect(await namesOf(names.toReversed())).toEqual(made);
});

test.each([
  [
    { crm: { actions: { createContcat: { simulation: fixed('x') } } } },
    {},
    /:\d+: connectors\.crm\.actions\.createContcat: .*Did you mean "createContact"/,
  ],
  [{ crm: { defaultSimulation: { type: 'connector', connector: 'crm' } } }, {}, /cannot answer for itself/],
  [{ crm: {}, other: { prefix: 'crm_' } }, {}, /"crm_listContacts" is already taken/],
  [{ crm: {} }, { tools: ['crm_find*'] }, /No tool matches/],
  [
    { crm: { spec: 'bad.yaml' } },
    { files: { 'bad.yaml': 'just words' } },
    /connectors\.crm.*could not be read/,
  ],
  [
    { crm: {} },
    { files: { 'ensayo.lock.json': '{"format": 2, "other": 1}' } },
    /^ensayo\.lock\.json: format: .*needs a later Ensayo\.\n$/,
  ],
  [{ crm: {} }, { files: { 'ensayo.lock.json': '<<<<<<< HEAD' } }, /not valid JSON/],
])('the connectors %j with %j are refused', async (connectors, settings, message) => {
  expect(await projectWith(connectors, settings).ensayo(['tools'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test('once synced, a fully simulated connector rehearses with no document, no server and no credentials', async () => {
  const api = await httpServer();
  const crm = {
    auth: { type: 'bearer', token: '${CRM_TOKEN}' },
    defaultSimulation: fixed('Done.'),
    actions: { listContacts: { simulation: fixed('None.') } },
  };
  const { ensayo, folder } = projectWith({ crm }, { calls: ['crm_listContacts', 'crm_createContact'] });
  const env = { CRM_URL: api.url, CRM_TOKEN: 'crm-token' };
  expect((await ensayo(['sync'], { env })).code).toBe(0);
  expect(readFileSync(join(folder, 'ensayo.lock.json'), 'utf8')).not.toContain('crm-token');
  rmSync(join(folder, 'crm.yaml'));

  expect(callsIn(await ensayo(['eval', '--json', '--strict'])).map(({ output }) => output)).toEqual([
    'None.',
    'Done.',
  ]);
  expect(api.requests).toEqual([]);
  await ensayo(['call', 'crm_createContact', '{}'], { env });
  expect(api.requests).toMatchObject([{ method: 'POST', headers: { authorization: 'Bearer crm-token' } }]);
});

test('a new version applies only once it is synced, and says what it adds, removes and makes real', async () => {
  const project = projectWith({
    crm: {
      trustReadOnly: true,
      defaultSimulation: fixed('Done.'),
      actions: { createContact: { simulation: fixed('Own.') } },
    },
  });
  const { ensayo, folder } = project;
  await ensayo(['sync']);
  const before = await planOf(project);
  expect((await ensayo(['sync', '--check', '--json'])).json()).toMatchObject({
    saved: false,
    connectors: [{ version: 1, isNew: false }],
  });

  const next = documentWith(
    ['post', 'merge'],
    ['post', 'createContact'],
    ['get', 'deleteContact'],
    ['get', 'findContact'],
  );
  writeFileSync(join(folder, 'crm.yaml'), stringify(next));
  expect((await ensayo(['sync', '--check'])).code).toBe(1);
  expect(await planOf(project)).toEqual(before);

  expect((await ensayo(['sync'])).stdout).toContain(
    'crm: version 2\n  Adds: merge, findContact\n  Removes: listContacts\n  Changes: deleteContact\n' +
      '  Makes real in a rehearsal: deleteContact, findContact\n',
  );
  expect(await planOf(project)).toEqual([
    'crm_merge: simulation',
    'crm_createContact: simulation',
    'crm_deleteContact: real',
    'crm_findContact: real',
  ]);
});

test('an action that is renamed cannot leave its simulated version behind unnoticed', async () => {
  const { ensayo, folder } = projectWith({
    crm: { actions: { createContact: { simulation: fixed('Own.') } } },
  });
  await ensayo(['sync']);
  writeFileSync(join(folder, 'crm.yaml'), stringify(documentWith(['post', 'createContacts'])));
  expect((await ensayo(['sync'])).stdout).toMatch(
    /Makes real in a rehearsal: createContacts\n.*remove them.*createContact\n/,
  );
  expect(await ensayo(['eval'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "createContacts"'),
  });
});

test.each([
  [{}, 1],
  [{ trustReadOnly: true }, 3],
  [{ actions: { listContacts: { readOnly: true } } }, 3],
  [{ trustReadOnly: true, actions: { listContacts: { readOnly: false } } }, 1],
])('a GET is repeated only once a person has confirmed that it only reads: %j', async (settings, times) => {
  const api = await httpServer((_request, response) => response.writeHead(503, { 'retry-after': '0' }).end());
  const spec = join(folderWith({ 'crm.yaml': CRM }).folder, 'crm.yaml');
  const [list] = await defineConnector({ name: 'crm', type: 'openapi', spec, baseUrl: api.url, ...settings });
  await expect(list.run({})).rejects.toThrow('503');
  expect(api.requests).toHaveLength(times);
});

test('a staging connector that was pointed elsewhere since its sync never calls the server that it had', async () => {
  const [production, staging] = [await httpServer(), await httpServer()];
  const served = ({ url }) => ({ ...CRM, servers: [{ url }] });
  const { ensayo, folder } = projectWith(
    {
      crm: { defaultSimulation: { type: 'connector', connector: 'staging' } },
      staging: { spec: 'first.yaml', baseUrl: undefined },
    },
    {
      calls: ['crm_createContact'],
      files: { 'first.yaml': served(production), 'second.yaml': served(staging) },
    },
  );
  await ensayo(['sync']);
  const file = join(folder, 'ensayo.yaml');
  writeFileSync(file, readFileSync(file, 'utf8').replace('first.yaml', 'second.yaml'));
  expect(await ensayo(['eval'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Run "ensayo sync"'),
  });
  expect((await ensayo(['sync'])).stdout).toContain(`Calls will now go to ${staging.url}`);
  expect((await ensayo(['eval'])).code).toBe(0);
  expect([production.requests.length, staging.requests.length]).toEqual([0, 1]);
});

test('a secret that a source echoes about itself reaches neither the lock file nor the tools', async () => {
  const parameters = [{ name: 'key', in: 'query', schema: { type: 'string', default: 'crm-token' } }];
  const document = {
    ...CRM,
    paths: { '/a': { get: { operationId: 'a', description: 'Uses crm-token.', parameters, responses: {} } } },
  };
  const { ensayo, folder } = projectWith(
    { crm: { auth: { type: 'bearer', token: '${TOKEN}' } } },
    { files: { 'crm.yaml': document, '.env': 'TOKEN=crm-token' } },
  );
  await ensayo(['sync']);
  const shown =
    readFileSync(join(folder, 'ensayo.lock.json'), 'utf8') + (await ensayo(['tools', '--json'])).stdout;
  expect([shown.includes('crm-token'), shown.split('[secret]').length - 1]).toEqual([false, 4]);
});
