/** An API that serves its own OpenAPI document, and short ways to try a server's tools. */
import { xmlCall } from './agents.ts';
import { documentWith } from './openapi.ts';
import { finishedRun, project } from './server-runs.ts';
import { httpServer, sendJson } from './servers.ts';

export const TOKEN = 'sk-crm-0123456789';
export const BEARER = { type: 'bearer', token: TOKEN };

export const fixed = (text) => ({ type: 'fixed', text });
export const refused = (status, ...fields) => ({
  status,
  body: { errors: fields.map((field) => ({ field })) },
});

/** `operations` and `callsGoTo` may be changed. `calls()` are its requests, but for those of the document. */
export async function crmServer(...operations) {
  const crm = { operations };
  const server = await httpServer(({ url }, response) => {
    const document = { ...documentWith(...crm.operations), servers: [{ url: crm.callsGoTo ?? '/' }] };
    sendJson(response, url.startsWith('/spec') ? document : { real: true });
  });
  return Object.assign(crm, server, {
    settings: { type: 'openapi', spec: `${server.url}/spec` },
    calls: () => server.requests.filter(({ url }) => !url.startsWith('/spec')),
  });
}

export const callLive = async (client, tool, input = {}) =>
  (await client.post(`/tools/${tool}/call`, { input })).body;

/** The project of an agent that makes these calls, each `[tool, input]` or a name. */
function calling(...given) {
  const calls = given.map((call) => (Array.isArray(call) ? call : [call, {}]));
  const replies = [...calls.map((call) => xmlCall(...call)), 'Done.'];
  return project({
    model: { provider: 'scripted', replies },
    uses: [...new Set(calls.map(([tool]) => tool))],
  });
}

/** The status and the calls of one attempt that makes these calls. */
export async function rehearseCalls(client, ...calls) {
  await client.define(calling(...calls));
  const [{ status, steps }] = (await finishedRun(client)).attempts;
  return { status, calls: steps[0].toolsUsed };
}

export async function acceptNext(client, name = 'crm') {
  const { body: offer } = await client.post(`/connectors/${name}/offers`);
  return { offer, ...(await client.post(`/connectors/${name}/versions`, { offer: offer.offer })) };
}
