/** A project whose evaluation runs against a scripted model and a real API, both on loopback. */
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { folderWith } from './cli.ts';
import { answer, call, httpServer, lastMessage, modelServer, sendJson } from './servers.ts';

export const scenarioNamed = (name, more = {}) => ({
  name,
  steps: [{ say: name, expect: [{ contains: 'right' }] }],
  ...more,
});

/**
 * The agent calls `pay` in a scenario whose name starts with "pay". `hooks.answer(name)` gives its answer, and
 * `hooks.onRequest` runs at each request to the model or the API.
 */
export async function runsProject(scenarios, { model: modelSettings = {} } = {}) {
  const hooks = { answer: (_name) => 'right', onRequest: (_to) => {} };
  const api = await httpServer(async (_request, response) => {
    await hooks.onRequest('api');
    sendJson(response, { ok: true });
  });
  const model = await modelServer(async (body) => {
    await hooks.onRequest('model');
    const name = body.messages[1].content;
    const mustPay = name.startsWith('pay') && !lastMessage(body).includes('<observation>');
    return mustPay ? call('pay', { name }) : answer(hooks.answer(name));
  });
  const input = { type: 'object', properties: { name: { type: 'string' } } };
  const definition = {
    models: {
      main: { provider: 'openai-compatible', baseUrl: model.baseUrl, model: 'test', ...modelSettings },
    },
    tools: { pay: { type: 'http', method: 'POST', url: api.url, input } },
    agents: { clerk: { model: 'main', tools: ['pay'] } },
    evaluations: { payments: { agent: 'clerk', scenarios } },
  };
  const { folder, ensayo } = folderWith({ 'ensayo.yaml': definition });
  const runs = join(folder, '.ensayo/runs');
  return {
    ...{ folder, ensayo, hooks, model, definition },
    save: () => writeFileSync(join(folder, 'ensayo.yaml'), stringify(definition)),
    paid: () => api.requests.map(({ body }) => JSON.parse(body).name),
    runFiles: () =>
      readdirSync(runs)
        .filter((name) => name.endsWith('.jsonl'))
        .sort()
        .map((name) => join(runs, name)),
  };
}
