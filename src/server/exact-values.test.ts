import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { xmlCall } from '../../test/agents.ts';
import { awkwardJson, compact, DECIMAL, ID, sendRawJson } from '../../test/awkward-json.ts';
import { folderWith } from '../../test/cli.ts';
import { chatOf, stepThat } from '../../test/live.ts';
import { storesFor } from '../../test/server.ts';
import { finishedRun } from '../../test/server-runs.ts';
import { httpServer } from '../../test/servers.ts';

const stores = await storesFor('exact values on the server');
const AS_JSON = { 'content-type': 'application/json' };
const AS_MCP = { ...AS_JSON, accept: 'application/json, text/event-stream' };

const echoApi = () => httpServer(({ body }, response) => sendRawJson(response, body));
const toolCall = (name, json) =>
  `{"jsonrpc":"2.0","id":${ID},"method":"tools/call","params":{"name":"${name}","arguments":${json}}}`;

/** Each entry is JSON text. The agent calls a real tool and a simulated one with `json`, and both give it back. */
function projectFor(url, json) {
  const http = `"type":"http","method":"POST","url":"${url}","input":{"type":"object"}`;
  const replies = [xmlCall('echo', json), xmlCall('pretend', json), 'Done.'];
  const checks = `{"called":"echo","with":${json}},{"notCalled":"echo","with":{"id":${BigInt(ID) + 1n}}}`;
  return {
    'models/main': JSON.stringify({ provider: 'scripted', replies }),
    'tools/echo': `{${http}}`,
    'tools/pretend': `{${http},"approval":true,"simulation":{"type":"rules","rules":[{"when":${json},"json":${json}}]}}`,
    'agents/support': '{"model":"main","tools":["echo","pretend"]}',
    'evaluations/checks': `{"agent":"support","scenarios":[{"name":"one","steps":[{"say":"Go \\u0000\\ud800.","expect":[${checks}]}]}]}`,
  };
}

function expectBothCalls(text, json) {
  for (const key of ['input', 'output'])
    expect(compact(text).split(`"${key}":${json}`).length).toBeGreaterThan(2);
}

test('a project file, run files, reports, replay and the gateway keep every value', async () => {
  const json = awkwardJson(2);
  const api = await echoApi();
  const sections = {};
  for (const [path, text] of Object.entries(projectFor(api.url, json))) {
    const [kind, name] = path.split('/');
    sections[kind] = `${sections[kind] ?? `${kind}:\n`}  ${name}: ${text}\n`;
  }
  const { ensayo, folder } = folderWith({ 'ensayo.yaml': `format: 1\n${Object.values(sections).join('')}` });

  const run = await ensayo(['eval', '--json', '--record', 'replay.jsonl', '--html', 'report.html']);
  expect([run.code, api.requests[0]?.body], run.stderr).toEqual([0, json]);
  const [shown, rules, gateway] = await Promise.all([
    ensayo(['show', 'last', '--json']),
    ensayo(['rules', '-'], { input: run.stdout }),
    ensayo(['mcp', '--rehearsal'], { input: `${toolCall('pretend', json)}\n` }),
  ]);
  const replayed = await ensayo(['eval', '--json', '--replay', 'replay.jsonl']);
  const report = readFileSync(join(folder, 'report.html'), 'utf8').replaceAll('\\u003c', '<');
  const records = report.split('\n').filter((line) => line.includes('data-record="attempt"'));
  for (const text of [
    run.stdout,
    shown.stdout,
    replayed.stdout,
    ...records.map((line) => line.slice(line.indexOf('{'))),
  ])
    expectBothCalls(text, json);
  expect(records).toHaveLength(1);
  expect(rules.stdout).toMatch(new RegExp(`id: ${ID}\\s+amount: ${DECIMAL}\\n`));
  expect(gateway.stdout).toContain(`"structuredContent":${json}`);
});

describe.each(stores.map((store, seed) => ({ store, seed, name: store.name })))(
  'on $name',
  ({ store, seed }) => {
    const site = store.shared();
    const json = awkwardJson(10 + seed);

    async function furnished() {
      const api = await echoApi();
      const { admin } = await site().organisation();
      for (const [path, text] of Object.entries(projectFor(api.url, json))) {
        const saved = await admin.put(`/${path}`, text, AS_JSON);
        expect(saved.status, saved.text).toBe(200);
      }
      return { admin, url: api.url, sent: () => api.requests.map(({ body }) => body) };
    }

    test('definitions, the toolbox and the gateway keep every value', async () => {
      const { admin, sent, url } = await furnished();
      for (const path of ['/tools/pretend', '/project'])
        expect((await admin.get(path)).text).toContain(`"json":${json}`);
      expect((await admin.get('/project?format=yaml')).text).toMatch(
        new RegExp(`id: ${ID}\\s+amount: ${DECIMAL}\\n`),
      );
      expect((await admin.post('/tools/echo/call', `{"input":${json}}`, AS_JSON)).text).toContain(
        `"output":${json}`,
      );
      const { text } = await admin.post('/mcp/live', toolCall('echo', json), AS_MCP);
      expect(text).toContain(`"structuredContent":${json}`);
      expect(text.replace(/"result":.*"_meta"/s, '')).toContain(`"id":${ID}`);
      expect(sent()).toEqual([json, json]);

      const input = { type: 'object', properties: { id: { type: 'integer' } } };
      await admin.put('/tools/erase', { type: 'http', method: 'POST', url, input });
      await admin.post('/mcp/live', toolCall('erase', `{"id":"${ID}"}`), AS_MCP);
      await admin.post('/tools/erase/call', { input: { id: ID } });
      expect(sent().slice(2)).toEqual([`{"id":${ID}}`, `{"id":${ID}}`]);
    });

    test('a scenario file keeps every value in its preview', async () => {
      const { admin } = await site().organisation();
      const checks = `[{"called":"echo","with":${json}}]`;
      const line = `{"name":"one","steps":[{"say":"Go.","expect":${checks}}]}`;
      expect((await admin.post('/scenarios/preview?name=all.jsonl', line)).text).toContain(json);
    });

    test('a run keeps every value', async () => {
      const { admin } = await furnished();
      const { path, summary } = await finishedRun(admin);
      expect(summary.passed).toBe(1);
      expectBothCalls((await admin.get(`${path}/attempts`)).text, json);
    });

    test('a conversation that waits for approval keeps every value', async () => {
      const { admin, sent } = await furnished();
      const chat = await chatOf(admin);
      const { id } = (await chat.send('Go \0\ud800.')).body;
      const approvals = await admin.get('/approvals');
      expect(approvals.text).toContain(`"input":${json}`);
      await admin.post(`/approvals/${approvals.body.items[0].id}/approve`, {});
      expect((await stepThat(admin, id, { status: 'answered' })).input).toBe('Go \0\ud800.');
      expect(sent()).toEqual([json, json]);
      expectBothCalls((await admin.get(chat.path)).text, json);
    });
  },
);
