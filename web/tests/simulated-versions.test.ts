import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { apiAt, FIXED } from '../../test/server-runs.ts';
import { httpServer, sendJson } from '../../test/servers.ts';
import { crmDocument } from '../../test/showroom.ts';

const app = await appFor('simulated versions in the app');

const SPANISH = { locale: 'es' };
const QUESTION = '¿Qué responde en una prueba?';
const FORBIDDEN = 'No tienes acceso a esto';

const isLocked = (part, name = 'Respuesta fija') => part.named('radio', name).first().isDisabled();

describe.skipIf(app.isMissing)('in Spanish', () => {
  const site = app.store.shared();

  async function withCrm() {
    const organisation = await site().organisation();
    const { admin } = organisation;
    await admin.put('/files/crm.json', crmDocument('https://crm.example'));
    await admin.define({
      tools: {
        refund: apiAt('https://shop.example/refunds'),
        staging: apiAt('https://staging.example/refunds'),
      },
      connectors: { crm: { type: 'openapi', spec: 'upload:crm.json' } },
    });
    return organisation;
  }

  test("a tool's simulated version is saved with the tool, and can be taken from a real call", async () => {
    const organisation = await withCrm();
    const api = await httpServer((_request, response) => sendJson(response, { status: 'refunded' }));
    await organisation.admin.put('/tools/refund', apiAt(api.url));
    await organisation.admin.put('/tools/refund/shares', { organisation: 'edit' });
    const stored = async () => (await organisation.admin.get('/tools/refund')).body;
    const builder = await app.visit(site(), organisation, 'builder', '/tools/refund', SPANISH);
    const block = builder.card('Versión simulada').group(QUESTION);
    expect(await block.named('radio', 'Sin versión simulada').isChecked()).toBe(true);

    await builder.press('Probar');
    await builder.dialog.fill('id', 'A-1');
    await builder.dialog.press('Llamar a la herramienta real');
    await builder.dialog.press('Usar como respuesta fija');
    await builder.fill('Descripción', 'Reembolsa.');
    await builder.press('Guardar');
    await builder.sees(/^Guardado$/);
    expect(await stored()).toMatchObject({
      description: 'Reembolsa.',
      simulation: { type: 'fixed', json: { status: 'refunded' } },
    });

    await builder.card('Versión simulada').pick('Texto');
    await builder.fill('Respuesta', 'ñ'.repeat(32_769));
    await builder.press('Guardar');
    await builder.card('Versión simulada').sees('Ocupa 65538 bytes y el límite es 64 KiB');

    await block.pick('Otra herramienta');
    await builder.choose('Herramienta que responde', 'staging');
    await builder.press('Guardar');
    await builder.sees(/^Guardado$/);
    expect((await stored()).simulation).toEqual({ type: 'tool', tool: 'staging' });
  });

  test("a connector's card stands between its actions and its versions, and saves all or none", async () => {
    const organisation = await withCrm();
    const admin = await app.visit(site(), organisation, 'admin', '/connectors/crm', SPANISH);
    const card = admin.card('Versiones simuladas');
    await card.group('crm_listContacts').pick('Respuesta fija');
    await card.group('crm_listContacts').fill('Respuesta', 'Nadie.');
    await card.group('crm_createContact').pick('Otra herramienta');
    expect((await admin.page.getByRole('heading', { level: 2 }).allTextContents()).slice(1)).toEqual([
      'Acciones',
      'Versiones simuladas',
      'Versiones',
    ]);

    const stored = async () => (await organisation.admin.get('/connectors/crm')).body.actions;
    await card.press('Guardar versiones simuladas');
    await card.group('crm_createContact').sees('Es obligatorio.');
    expect(await stored()).toBeUndefined();
    await card.choose('Herramienta que responde', 'staging');
    await card.press('Guardar versiones simuladas');
    await card.sees(/^Guardado$/);
    expect(await stored()).toEqual({
      listContacts: { simulation: { type: 'fixed', text: 'Nadie.' } },
      createContact: { simulation: { type: 'tool', tool: 'staging' } },
    });
  });

  test("a subscription's simulated versions are greyed out, for an admin too", async () => {
    const { admin: publisher } = await withCrm();
    await publisher.put('/connectors/crm/simulations', { actions: { createContact: { simulation: FIXED } } });
    const { id } = (await publisher.put('/connectors/crm/publication', { description: 'Contactos' })).body;
    const admin = await app.visit(site(), await site().organisation(), 'admin', `/catalogue/${id}`, SPANISH);
    await admin.press('Suscribirse');
    const card = admin.card('Versiones simuladas');
    await card.sees('son de quien publica');
    expect(await card.group('crm_createContact').named('radio', 'Respuesta fija').isChecked()).toBe(true);
    expect(await isLocked(card)).toBe(true);
    expect(await admin.named('button', 'Guardar versiones simuladas').count()).toBe(0);
  });

  test("an admin gives a built-in tool a simulated version in its row's dialog, and takes it away", async () => {
    const organisation = await site().organisation();
    const stored = async () => (await organisation.admin.get('/builtins/web_search/simulation')).body;
    const admin = await app.visit(site(), organisation, 'admin', '/engine-room', SPANISH);
    const row = admin.card('Herramientas fijas').row('web_search');
    await row.press('Versión simulada');
    await admin.dialog.pick('Respuesta fija');
    await admin.dialog.fill('Respuesta', 'Sin resultados.');
    await admin.dialog.choose('Proveedor de búsqueda', 'Brave');
    await admin.dialog.field('Clave de API').fill('a-search-key');
    await admin.dialog.press('Guardar');
    await row.sees('Una respuesta fija');
    expect(await stored()).toMatchObject({ type: 'fixed', text: 'Sin resultados.' });
    expect((await organisation.admin.get('/builtins/web_search')).body).toMatchObject({
      provider: 'brave',
      meta: { secrets: ['apiKey'] },
    });

    await row.press('Versión simulada');
    await admin.dialog.pick('Sin versión simulada');
    await admin.dialog.press('Guardar');
    await row.sees('Se ejecuta de verdad');
    expect(await stored()).toMatchObject({ type: 'none' });
  });

  test.each(['builder', 'viewer'])(
    'a %s reads what is shared to read, and changes none of it',
    async (role) => {
      const organisation = await withCrm();
      const user = await app.visit(site(), organisation, role, '/tools/refund', SPANISH);
      for (const path of ['/tools/refund', '/connectors/crm', '/engine-room?builtin=web_search']) {
        await user.go(path);
        expect(await isLocked(user), path).toBe(true);
        expect(await user.page.getByRole('button', { name: /^Guardar/ }).count(), path).toBe(0);
      }
      await user.dialog.sees('Solo un administrador puede cambiarla.');
    },
  );

  test('with "use", the page is the same whether or not the tool has a simulated version', async () => {
    const organisation = await withCrm();
    await organisation.admin.put('/tools/refund/shares', { organisation: 'use' });
    const builder = await app.visit(site(), organisation, 'builder', '/', SPANISH);
    async function shown() {
      await builder.go('/tools/refund');
      await builder.sees('No puedes ver si tiene una versión simulada.');
      return builder.page.getByRole('main').ariaSnapshot();
    }
    const without = await shown();
    await organisation.admin.put(
      '/tools/refund',
      apiAt('https://shop.example/refunds', { simulation: FIXED }),
    );
    expect(await shown()).toBe(without);
  });

  test('a member has only the live screens', async () => {
    const member = await app.visit(site(), await withCrm(), 'member', '/', SPANISH);
    await member.at('Chat');
    expect(await member.menu.scope.getByRole('navigation').getByRole('link').allTextContents()).toEqual([
      'Chat',
      'AI Toolbox',
      'Aprobaciones',
      'Ajustes',
    ]);
    for (const path of ['/tools/refund', '/connectors/crm', '/engine-room?builtin=web_search']) {
      await member.go(path);
      await member.sees(FORBIDDEN);
    }
  });
});
