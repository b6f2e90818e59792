/** A shop for the tests of live use: a real API on loopback, and an agent whose replies are given. */
import { expect } from 'vitest';
import { ID_INPUT } from './agents.ts';
import { eventually } from './databases.ts';
import { answer, call, httpServer, lastMessage, modelServer, sendJson } from './servers.ts';

export const TOKEN = 'sk-live/planted+9f3';

export const apiAt = (url, settings = {}) => ({
  type: 'http',
  method: 'POST',
  url,
  description: 'Refund an order.',
  input: ID_INPUT,
  headers: { Authorization: `Bearer ${TOKEN}` },
  simulation: { type: 'fixed', json: { status: 'pretended' } },
  ...settings,
});

export const observed = (body) => /^<observation>(.*)<\/observation>$/s.exec(lastMessage(body))?.[1];

/** Calls `tool`, and answers with what it saw. */
export const callsThenTells = (tool, input) => (body) =>
  observed(body) === undefined ? call(tool, input) : answer(`Saw ${observed(body)}`);

export async function shopOn(
  site,
  { script = callsThenTells('refund', { id: 'A-1' }), refund, respond } = {},
) {
  const organisation = await site.organisation();
  const api = await httpServer(
    respond ?? ((_request, response) => sendJson(response, { status: 'refunded' })),
  );
  const model = await modelServer(script);
  await organisation.admin.define({
    models: { main: { provider: 'openai-compatible', baseUrl: model.baseUrl, model: 'test' } },
    tools: { refund: apiAt(`${api.url}/refunds`, refund) },
  });
  await organisation.builder.define({ agents: { support: { model: 'main', tools: ['refund'] } } });
  return { ...organisation, api, model };
}

export async function chatOf(client, agent = 'support') {
  const { id } = (await client.post('/conversations', { agent })).body;
  const path = `/conversations/${id}`;
  return {
    path,
    send: (input, more, headers) => client.post(`${path}/messages`, { input, ...more }, headers),
    steps: async () => (await client.get(path)).body.steps,
  };
}

export const eventsIn = (text) => [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));

/** Waits for a step to be as `wanted`, and gives it. */
export const stepThat = (client, id, wanted) =>
  eventually(async () => {
    const { body } = await client.get(`/steps/${id}`);
    expect(body).toMatchObject(wanted);
    return body;
  });

/** As if the time had passed after which a silent process counts as dead. */
export async function expireHolds(site) {
  const { db } = await site.platform();
  await db
    .updateTable('live_steps')
    .set({ held_until: new Date(0).toISOString() })
    .where('status', '=', 'running')
    .execute();
}
