import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { xmlCall } from '../../../../test/agents.ts';
import { folderWith } from '../../../../test/cli.ts';
import { rejectingProject } from '../../../../test/rejecting-project.ts';
import { clientOf, storesFor } from '../../../../test/server.ts';
import {
  apiAt,
  FIXED,
  finishedRun,
  project,
  reaching,
  scenarios,
  start,
} from '../../../../test/server-runs.ts';

const stores = await storesFor('transcripts on the server');

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('a transcript is read by itself, and is in no list', async () => {
    const [{ builder, viewer, member }, other] = [await site().organisation(), await site().organisation()];
    await builder.define(rejectingProject('A null \u0000 byte.'));
    const { path, attempts } = await finishedRun(builder);
    expect(attempts[0].steps[0].rejected).toMatchObject([{ tool: 'refund', times: 3 }]);
    for (const each of [path, `${path}/attempts`, `${path}/attempts/0`, `${path}/export`])
      expect((await builder.get(each)).text).not.toContain('You answer for a shop');
    expect((await builder.get(`${path}/export?format=html`)).text).toContain('You answer for a shop');

    const address = `${path}/attempts/1/transcript`;
    const { setups, exchanges } = (await builder.get(address)).body;
    expect(setups[0].prompt).toContain('You answer for a shop');
    expect(exchanges[0].messages.at(-1).content).toBe('Refund A-2.');
    expect(exchanges[2].reply.text).toContain('\u0000');
    const refusals = [viewer, member, other.admin].map((client) => client.get(address));
    const strays = ['9', 'x'].map((position) => builder.get(`${path}/attempts/${position}/transcript`));
    expect((await Promise.all([...refusals, ...strays])).map(({ status }) => status)).toEqual([
      403, 403, 404, 404, 404,
    ]);
    expect((await viewer.get(`${path}/attempts`)).text).not.toContain('order');
  });

  test('a backup holds it', async () => {
    const [from, to] = [await store.site(), await store.site()];
    await from.serve();
    const { admin } = await from.organisation();
    await admin.define(rejectingProject());
    const address = `${(await finishedRun(admin)).path}/attempts/0/transcript`;
    const file = join(folderWith().folder, 'store.backup');
    expect(await from.run(['admin', 'backup', file])).toMatchObject({ code: 0 });
    expect(await to.run(['admin', 'restore', file])).toMatchObject({ code: 0 });
    await to.serve();
    const { body } = await clientOf(to.url, admin.headers).get(address);
    expect(body.exchanges).toHaveLength(3);
    expect(body).toEqual((await admin.get(address)).body);
  });
});

describe('someone who may only use a tool of the run', () => {
  const site = stores[0].shared();

  test.each(['refund', 'ask', 'inner'])(
    '"%s" gets no transcript and no rejected call, by any route',
    async (tool) => {
      const { admin, builder } = await site().organisation();
      const api = apiAt('https://shop.example', { simulation: FIXED, description: 'planted description' });
      await admin.define({
        models: { second: { provider: 'scripted', replies: [xmlCall('planted_name'), 'Paid.'] } },
        tools: { inner: api },
        agents: { billing: { model: 'second', tools: ['inner'], handleParseErrors: false } },
      });
      await admin.define(
        project({
          model: {
            provider: 'scripted',
            replies: [
              xmlCall('refund', { planted: 1 }),
              xmlCall('ask'),
              ...Array(13).fill(xmlCall('refund', { planted: 1 })),
            ],
          },
          tools: { refund: api, ask: { type: 'agent', agent: 'billing' } },
          scenarios: scenarios(1, { called: 'refund' }, { called: 'inner' }),
        }),
      );
      const { path } = await finishedRun(builder);
      const trial = await start(builder, { model: 'main' }, 'trials');
      await reaching(builder, trial);
      const transcript = `${path}/attempts/0/transcript`;
      expect((await builder.get(transcript)).text).toContain('planted description');

      await admin.put(`/tools/${tool}/shares`, { organisation: 'use' });
      expect((await builder.get(transcript)).status).toBe(403);
      const exports = ['json', 'html', 'markdown', 'junit', 'csv'].map(
        (format) => `/export?format=${format}`,
      );
      const routes = [
        `${path}/attempts`,
        `${path}/attempts/0`,
        ...exports.flatMap((each) => [path + each, trial + each]),
      ];
      for (const route of routes) {
        const { status, text } = await builder.get(route);
        expect([route, status, /planted.*/.exec(text)?.[0]]).toEqual([route, 200, undefined]);
      }
      for (const route of [`${path}/attempts`, `${trial}/export?format=html`])
        expect((await admin.get(route)).text).toContain('planted_name');
      const [{ checks }] = (await builder.get(`${path}/attempts/0`)).body.steps;
      expect(checks[0].reason).toContain('An admin can see it');
    },
  );
});
