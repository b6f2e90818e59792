import { describe, expect, test } from 'vitest';
import { oneStep } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { storesFor } from '../../../test/server.ts';
import { httpServer, sendJson } from '../../../test/servers.ts';

const stores = await storesFor('the export of a project');

const MODELS = { main: { provider: 'scripted', replies: ['Done.'] } };
const FIXED = { type: 'fixed', text: 'Costs ${PRICE}.' };
const api = (settings = {}) => ({ type: 'http', url: 'https://shop.example/a', ...settings });

async function planOf(files) {
  const planned = await folderWith(files).ensayo(['plan', 'checks', '--json']);
  expect(planned.code, planned.stderr).toBe(0);
  return Object.fromEntries(planned.json().tools.map(({ tool, answeredBy }) => [tool, answeredBy]));
}

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('the file has variables for its secrets, and means what the server does', async () => {
    const shop = await httpServer((request, response) =>
      sendJson(response, {
        openapi: '3.0.0',
        paths: request.url.startsWith('/doc') && { '/a': { post: { operationId: 'add', responses: {} } } },
      }),
    );
    const { builder, viewer, member } = await site().organisation();
    await builder.define({
      models: { ...MODELS, hosted: { provider: 'openai', model: 'small', apiKey: 'planted-key' } },
      tools: {
        refund: api({
          url: `${shop.url}/refunds?token=planted-query`,
          headers: { 'X-Raw': { value: '${HOME} $${HOME}', secret: false } },
          auth: { type: 'bearer', token: 'planted-token' },
          simulation: FIXED,
        }),
        orders: { type: 'sql', connection: 'postgres://shop:planted-password@db.example/shop' },
      },
      connectors: {
        crm: { type: 'openapi', spec: `${shop.url}/doc?key=planted-doc`, defaultSimulation: FIXED },
      },
      agents: { support: { model: 'main', tools: ['refund', 'orders', 'crm'] } },
      evaluations: { checks: { agent: 'support', scenarios: [oneStep()] } },
    });
    const [json, yaml, lock, notes] = await Promise.all(
      ['', '?format=yaml', '/lock', '/notes'].map((end) => viewer.get(`/project${end}`)),
    );
    expect([json, yaml, lock, notes].map(({ text }) => text).join()).not.toContain('planted');
    expect(json.body).toMatchObject({
      format: 1,
      tools: {
        refund: { simulation: FIXED },
        orders: { connection: '${ORDERS_CONNECTION}', dialect: 'postgres' },
      },
    });
    expect(notes.body.variables).toContain('HOSTED_API_KEY');
    expect((await member.get('/project')).status).toBe(403);

    const files = { 'ensayo.yaml': yaml.text, 'ensayo.lock.json': lock.text };
    expect(await planOf(files)).toEqual({ refund: 'simulation', orders: 'real', crm_add: 'simulation' });
    const env = { REFUND_URL: 'query', REFUND_AUTH_TOKEN: 'token' };
    const called = await folderWith({ ...files, 'ensayo.yaml': json.text }).ensayo(['call', 'refund', 'x'], {
      env,
    });
    expect(called).toMatchObject({ code: 0, stderr: expect.not.stringContaining('ensayo sync') });
    expect(shop.requests.at(-1)).toMatchObject({
      url: '/refunds?token=query&input=x',
      headers: { 'x-raw': '${HOME} $${HOME}', authorization: 'Bearer token' },
    });
  });

  test('an upload becomes a file beside the project, whatever its name', async () => {
    const { builder } = await site().organisation();
    const document = JSON.stringify({ openapi: '3.0.0', paths: { '/a': { post: { operationId: 'add' } } } });
    await builder.put('/files/..%2Fshop.sql', Buffer.from('create table orders (id);'));
    await builder.put('/files/crm.json', Buffer.from(document));
    const simulation = { type: 'sandbox', seed: 'upload:../shop.sql' };
    await builder.define({
      models: MODELS,
      tools: { orders: { type: 'sql', connection: 'postgres://shop@db.example/shop', simulation } },
      connectors: { crm: { type: 'openapi', spec: 'upload:crm.json', baseUrl: 'https://crm.example' } },
      agents: { support: { model: 'main', tools: ['orders', 'crm'] } },
      evaluations: { checks: { agent: 'support', scenarios: [oneStep()] } },
    });
    const { body, text } = await builder.get('/project');
    expect(body.tools.orders.simulation.seed).toBe('..%2Fshop.sql');
    const files = { 'ensayo.json': text };
    for (const { upload, file } of (await builder.get('/project/notes')).body.files)
      files[file] = (await builder.get(`/files/${encodeURIComponent(upload)}/content`)).text;
    expect(await planOf(files)).toEqual({ orders: 'simulation', crm_add: 'real' });
    expect((await builder.get('/project/lock')).text).not.toContain('outdated');
  });

  test('what the caller may not read is left out, and nothing becomes real by that', async () => {
    const { admin, builder } = await site().organisation();
    await admin.define({
      models: MODELS,
      tools: {
        hidden_use: api({ description: 'hidden words' }),
        hidden_none: api(),
        web_search: api({ description: 'hidden words' }),
        replaced: api(),
        refund: api({ url: 'https://shop.example/refund', simulation: { type: 'tool', tool: 'hidden_use' } }),
        cancel: api({ url: 'https://shop.example/cancel', simulation: { type: 'tool', tool: 'replaced' } }),
      },
      agents: {
        lone: { model: 'main', tools: ['hidden_none'] },
        flow: { type: 'flow', nodes: [{ name: 'only', tool: 'hidden_use' }] },
      },
    });
    await admin.define({
      tools: { ask: { type: 'agent', agent: 'lone' } },
      agents: { support: { model: 'main', tools: ['refund', 'cancel', 'hidden_*', 'ask', 'web_search'] } },
      evaluations: {
        checks: {
          agent: 'support',
          leaveOut: ['hidden_none'],
          simulations: { hidden_use: FIXED },
          scenarios: [oneStep()],
        },
        lost: { agent: 'flow', scenarios: [oneStep()] },
      },
    });
    for (const [name, organisation] of Object.entries({
      hidden_use: 'use',
      hidden_none: 'none',
      web_search: 'use',
    }))
      await admin.put(`/tools/${name}/shares`, { organisation });
    await admin.delete('/tools/replaced');
    await admin.define({ tools: { replaced: api() } });

    const { text } = await builder.get('/project', undefined, { accept: 'application/yaml' });
    expect(text).not.toContain('hidden');
    expect(text).toContain('# The agent "lone" is left out');
    const { tools, agents, evaluations } = (await builder.get('/project')).body;
    expect([tools.refund, tools.cancel].map(({ simulation }) => simulation.tool)).toEqual(
      Array(2).fill('(not exported)'),
    );
    expect([Object.keys(agents), Object.keys(evaluations)]).toEqual([['support'], ['checks']]);
    const plan = await planOf({ 'ensayo.yaml': text });
    expect(Object.keys(plan)).toEqual(['refund', 'cancel']);
    expect(Object.values(plan)).not.toContain('real');
  });
});
