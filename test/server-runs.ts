/** Projects to run on the server, and ways to follow their runs. */
import { expect } from 'vitest';
import { ANY_ANSWER, ID_INPUT, xmlCall } from './agents.ts';
import { eventually } from './databases.ts';

export const FIXED = { type: 'fixed', json: { status: 'simulated' } };

export const apiAt = (url, settings = {}) => ({
  type: 'http',
  method: 'POST',
  url,
  input: ID_INPUT,
  ...settings,
});

/** A model that calls these tools, and then answers. */
export const scripted = (tools = [], answer = 'Done.') => ({
  provider: 'scripted',
  replies: [...tools.map((tool) => xmlCall(tool, { id: 'A-1' })), answer],
});

export const modelAt = ({ baseUrl }, settings = {}) => ({
  provider: 'openai-compatible',
  baseUrl,
  model: 'test',
  ...settings,
});

export const scenarios = (count, ...checks) =>
  Array.from({ length: count }, (_, index) => ({
    name: `s${index}`,
    steps: [{ say: `Case ${index}`, expect: checks.length > 0 ? checks : [ANY_ANSWER] }],
  }));

/** The evaluation "checks" of the agent "support", which has all of `tools` unless it is given `uses`. */
export const project = ({
  model = scripted(),
  tools = {},
  uses = Object.keys(tools),
  ...evaluation
} = {}) => ({
  models: { main: model },
  tools,
  agents: { support: { model: 'main', tools: uses.length > 0 ? uses : ['calculator'] } },
  evaluations: { checks: { agent: 'support', scenarios: scenarios(1), ...evaluation } },
});

/** Gives the path of the new run or trial. */
export async function start(client, body, kind = 'runs') {
  const started = await client.post(`/evaluations/checks/${kind}`, body);
  expect(started.status, started.text).toBe(202);
  return `/${kind}/${started.body.id}`;
}

/** Waits until what is at `path` matches, and gives it. */
export const reaching = (client, path, wanted = { status: 'finished' }) =>
  eventually(async () => {
    const { body } = await client.get(path);
    expect(body).toMatchObject(wanted);
    return body;
  });

/** A whole run, with its `path` and its first page of `attempts`. */
export async function finishedRun(client, body) {
  const path = await start(client, body);
  const run = await reaching(client, path);
  return { ...run, path, attempts: (await client.get(`${path}/attempts`)).body.items };
}

/** Whoever awaits `passed` waits until `open` is called. */
export function barrier() {
  let open;
  const passed = new Promise((resolve) => {
    open = resolve;
  });
  return { open, passed };
}
