import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { documentWith } from '../../test/openapi.ts';
import { acceptNext, BEARER, callLive, TOKEN } from '../../test/server-connectors.ts';
import { httpServer } from '../../test/servers.ts';

const app = await appFor('secrets in the app');

describe.skipIf(app.isMissing)('secrets', () => {
  const site = app.store.shared();

  test('a part of an address is marked, and a header is secret until its box is cleared', async () => {
    const [api, organisation] = [await httpServer(), await site().organisation()];
    const { admin } = organisation;
    await admin.define({ tools: { bot: { type: 'http', url: `${api.url}/bot123:planted/send` } } });
    const user = await app.visit(site(), organisation, 'admin', '/tools/bot');
    await user.press('Mark the selected part as secret');
    await user.sees('First select the key or token');
    await user
      .field('Address')
      .evaluate((input) =>
        input.setSelectionRange(input.value.indexOf('123:planted'), input.value.indexOf('/send')),
      );
    await user.press('Mark the selected part as secret');

    await user.page.getByText('Headers and body').click();
    for (const [name, value] of [
      ['X-Clave', 'planted-key'],
      ['X-Region', 'Madrid'],
    ]) {
      await user.press('Add a header');
      await user.field('Header name').last().fill(name);
      await user.field('Header value').last().fill(value);
    }
    await user.field('Secret').last().uncheck();
    await user.press('Save');
    await user.sees(/^Saved$/);

    expect(await user.field('Address').inputValue()).toBe(`${api.url}/bot[secret]/send`);
    const values = await user.field('Header value').evaluateAll((inputs) => inputs.map(({ value }) => value));
    expect(values.sort()).toEqual(['Madrid', '[secret]']);
    expect((await admin.get('/project')).text).not.toContain('planted');
    await callLive(admin, 'bot', 'x');
    expect(api.requests).toMatchObject([
      { url: '/bot123:planted/send?input=x', headers: { 'x-clave': 'planted-key', 'x-region': 'Madrid' } },
    ]);
  });

  test('a database tool that is switched to a file is not saved without one, and a server takes a private authority', async () => {
    const organisation = await site().organisation();
    await organisation.admin.define({
      tools: { orders: { type: 'sql', connection: 'postgres://shop@db.example/shop' } },
    });
    const user = await app.visit(site(), organisation, 'admin', '/tools/orders');
    await user.named('radio', 'An uploaded SQLite file').click();
    await user.press('Save');
    await user.sees('This is required.');
    expect(await user.field('SQLite file').getAttribute('aria-invalid')).toBe('true');
    await user.pick('A PostgreSQL or MySQL server');
    expect(await user.field('Connection').getAttribute('placeholder')).toContain('Saved.');

    const certificate = '-----BEGIN CERTIFICATE-----\nAB+c\n-----END CERTIFICATE-----\n';
    await user.field('Connection').fill('mysql://shop@db.example/shop?ssl-mode=VERIFY_CA');
    await user.upload('Trust a private certificate authority', 'ca.pem', certificate);
    await user.sees('Its certificate is now part of the connection.');
    await user.press('Save');
    await user.sees(/^Saved$/);
    const workspace = await (await site().platform()).workspaces.current(organisation.id);
    const { searchParams } = new URL(workspace.get('tools', 'orders').settings.connection);
    expect(Object.fromEntries(searchParams)).toEqual({ 'ssl-mode': 'VERIFY_CA', sslrootcert: certificate });
  });

  test("uploading a changed document keeps the connector's token", async () => {
    const [api, organisation] = [await httpServer(), await site().organisation()];
    const { admin } = organisation;
    const document = (...operations) =>
      JSON.stringify({ ...documentWith(...operations), servers: [{ url: api.url }] });
    await admin.put('/files/crm.json', document(['get', 'find']));
    await admin.define({ connectors: { crm: { type: 'openapi', spec: 'upload:crm.json', auth: BEARER } } });
    const user = await app.visit(site(), organisation, 'admin', '/connectors/crm');
    await user.upload('Upload a file', 'crm.json', document(['get', 'find'], ['post', 'add']));
    await user.sees('Unsaved changes');
    await user.press('Save');
    await user.sees('Its actions are still those of the earlier source.');
    await acceptNext(admin);
    await callLive(admin, 'crm_add');
    expect(api.requests).toMatchObject([{ headers: { authorization: `Bearer ${TOKEN}` } }]);
  });
});
