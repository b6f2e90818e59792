import { describe, expect, test } from 'vitest';
import { smtpServer } from '../../../test/mail-server.ts';
import { storesFor } from '../../../test/server.ts';
import {
  FIXED,
  finishedRun,
  modelAt,
  project,
  reaching,
  scenarios,
  scripted,
} from '../../../test/server-runs.ts';
import { closedUrl, httpServer, sendJson } from '../../../test/servers.ts';

const stores = await storesFor('notices');

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  /** `runWith(model)` is one more run of two scenarios, of which the first wants "Yes" and the second "Sure". */
  async function watched(notify) {
    const { admin } = await site().organisation();
    const [one, two] = [scenarios(1, { contains: 'Yes' })[0], scenarios(2, { contains: 'Sure' })[1]];
    await admin.define(project({ notify, scenarios: [one, { ...two, name: '<!channel>' }] }));
    async function runWith(model, body) {
      await admin.put('/models/main', typeof model === 'string' ? scripted([], model) : model);
      const { path } = await finishedRun(admin, body);
      return { notices: (items) => reaching(admin, `${path}/notices`, { items }) };
    }
    return { admin, runWith };
  }

  test('a drop is told once to the webhook and the address, without answers; other runs are not', async () => {
    const [hook, mail] = [await httpServer(), await smtpServer()];
    const { admin, runWith } = await watched({ webhook: `${hook.url}/planted`, email: ['ana@shop.example'] });
    await admin.put('/builtins/send_email', {
      url: mail.url,
      from: 'ensayo@shop.example',
      simulation: FIXED,
    });
    const { body: read, text } = await admin.get('/evaluations/checks');
    expect(text).not.toContain('planted');
    await admin.put('/evaluations/checks', read);

    await (await runWith('Yes. Sure.')).notices([]);
    await (await runWith('No.', { only: ['s0'] })).notices([]);
    await (await runWith('Yes, Ana.')).notices([{ status: 'sent' }, { status: 'sent' }]);
    await (await runWith('Yes, Ana.')).notices([]);

    expect(hook.requests.map(({ url }) => url)).toEqual(['/planted']);
    const notice = JSON.parse(hook.requests[0].body);
    expect(notice).toMatchObject({
      event: 'pass_rate_dropped',
      passRateBefore: 1,
      regressed: ['<!channel>'],
    });
    expect(notice.text).toMatch(/fell from 100% to 50%[^<]*Scripted model/);
    expect(mail.received).toMatchObject([{ recipients: ['ana@shop.example'] }]);
    expect(hook.requests[0].body + mail.received[0].body).not.toContain('Ana');
  });

  test('a model that is down is told, does not hide the next drop, and a webhook that fails is tried again', async () => {
    const hook = await httpServer(({ number }, response) => sendJson(response, {}, number === 0 ? 503 : 200));
    const { runWith } = await watched({ webhook: hook.url, drop: 0.5 });
    await runWith('Yes. Sure.');
    const down = modelAt({ baseUrl: await closedUrl() }, { maxRetries: 0 });
    await (await runWith(down)).notices([{ status: 'sent', tries: 2 }]);
    await (await runWith('No.')).notices([{ status: 'sent', tries: 1 }]);
    await runWith('Yes. Sure.');
    await (await runWith('Yes.')).notices([]);
    const events = hook.requests.map(({ body }) => JSON.parse(body).event);
    expect(events).toEqual(['run_failed', 'run_failed', 'pass_rate_dropped']);
    expect(new Set(hook.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
  });

  test('a notice that cannot be sent is refused or warned of at the save', async () => {
    const { admin } = await watched(undefined);
    const save = (notify) => admin.put('/evaluations/checks', project({ notify }).evaluations.checks);
    expect((await save({ webhook: 'hooks.example' })).body.errors).toMatchObject([
      { field: 'notify.webhook' },
    ]);
    expect((await save({ email: ['ana'] })).body.errors).toMatchObject([{ field: 'notify.email[0]' }]);
    expect((await save({ email: ['ana@shop.example'] })).body.meta.warnings).toHaveLength(1);
    await save({ webhook: 'https://hooks.example/1' });
    expect((await save(undefined)).body.notify).toBeUndefined();
  });
});

test('a webhook on a private host is not called unless the operator allows it', async () => {
  const site = await stores[0].site();
  await site.serve([]);
  const [{ admin }, hook] = [await site.organisation(), await httpServer()];
  await admin.define(project({ model: modelAt({ baseUrl: hook.url }), notify: { webhook: hook.url } }));
  const { path } = await finishedRun(admin);
  await reaching(admin, `${path}/notices`, {
    items: [{ status: 'failed', error: expect.stringContaining('--allow-host') }],
  });
  expect(hook.requests).toEqual([]);
});
