import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { awkwardJson, compact, DECIMAL, ID, sendRawJson } from '../../test/awkward-json.ts';
import { httpServer } from '../../test/servers.ts';

const app = await appFor('exact values in the app');

describe.skipIf(app.isMissing)('the form of a tool', () => {
  const site = app.store.shared();

  test('sends, shows and saves every value as it was typed', async () => {
    const json = awkwardJson(3, 6);
    const api = await httpServer(({ body }, response) => sendRawJson(response, body));
    const organisation = await site().organisation();
    const properties = { id: { type: 'integer' }, amount: { type: 'number' }, more: { type: 'object' } };
    const order = {
      type: 'http',
      method: 'POST',
      url: `${api.url}/o/{id}`,
      input: { type: 'object', properties },
    };
    await organisation.admin.define({ tools: { order } });
    const admin = await app.visit(site(), organisation, 'admin', '/tools/order');

    await admin.press('Try it');
    await admin.dialog.fill('id', ID);
    await admin.dialog.fill('amount', DECIMAL);
    await admin.dialog.fill('more', json);
    await admin.dialog.press('Call the real tool');
    await admin.dialog.sees(`"id": -${ID}`);
    const body = `{"amount":${DECIMAL},"more":${json}}`;
    expect(api.requests).toMatchObject([{ url: `/o/${ID}`, body }]);

    await admin.dialog.press('Use as the fixed response');
    await admin.press('Save');
    await admin.sees(/^Saved$/);
    expect((await organisation.admin.get('/tools/order')).text).toContain(`"json":${body}`);
    await admin.page.reload();
    expect(compact(await admin.card('Simulated version').named('textbox', 'Response').inputValue())).toBe(
      body,
    );
  });
});
