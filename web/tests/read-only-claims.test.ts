import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { documentWith } from '../../test/openapi.ts';
import { apiAt, FIXED, project } from '../../test/server-runs.ts';

const app = await appFor("a source's claims in the app");

const CLAIM = 'Its source says that it only reads';
const TRUST = "Take the source's word for which actions only read";

describe.skipIf(app.isMissing)('a connector with a GET', () => {
  const site = app.store.shared();

  async function withCrm(actions) {
    const organisation = await site().organisation();
    const document = documentWith(['get', 'find'], ['post', 'create']);
    for (const operation of Object.values(document.paths).flatMap(Object.values))
      operation.responses[200].content = {
        'application/json': { schema: { type: 'object', required: ['id'] } },
      };
    await organisation.admin.put('/files/crm.json', {
      ...document,
      servers: [{ url: 'https://crm.example' }],
    });
    await organisation.admin.define({
      tools: { staging: apiAt('https://staging.example') },
      connectors: { crm: { type: 'openapi', spec: 'upload:crm.json', defaultSimulation: FIXED, actions } },
    });
    return organisation;
  }

  test('shows the claim on its page and in the plan, and really runs once the source is trusted', async () => {
    const organisation = await withCrm();
    await organisation.admin.define(project({ uses: ['crm'] }));
    const [{ name }] = (await organisation.admin.get('/evaluations')).body.items;
    const admin = await app.visit(site(), organisation, 'admin', `/evaluations/${name}`);
    await admin.press('Run');
    await admin.dialog.sees(/its source says that it is read-only, which nobody has confirmed/);

    await admin.go('/connectors/crm');
    const find = admin.card('Actions').row('crm_find');
    await find.sees(CLAIM);
    await find.sees('Simulated');
    await admin.tick(TRUST);
    expect(await find.named('checkbox', 'It only reads').isChecked()).toBe(true);
    await admin.press('Save');
    await find.sees('Really runs, read-only');
    expect((await organisation.admin.get('/connectors/crm')).body.trustReadOnly).toBe(true);
  });

  test('has one warning for a default that fits no action, and runs once a tool that is left out is deleted', async () => {
    const organisation = await withCrm();
    await organisation.admin.define(project({ uses: ['crm'], leaveOut: ['staging'] }));
    expect((await organisation.admin.delete('/tools/staging')).status).toBe(204);
    const admin = await app.visit(site(), organisation, 'admin', '/evaluations/checks');
    await admin.sees('"staging" has been deleted.');
    await admin.press('Run');
    await admin.dialog.sees('The default fixed response of "crm" does not fit');
    expect(await admin.dialog.scope.getByText('does not fit').count()).toBe(1);
    await admin.dialog.press('Start');
    await admin.sees(/1 of 1 attempts? passed/);
  });

  test('is not shown as simulated in the catalogue where that cannot answer for a subscriber', async () => {
    const { admin } = await withCrm({ create: { simulation: { type: 'tool', tool: 'staging' } } });
    const { id } = (await admin.put('/connectors/crm/publication', {})).body;
    const reader = await app.visit(site(), await site().organisation(), 'builder', `/catalogue/${id}`);
    await reader.row('create').sees('Its calls fail');
    await reader.row('find').sees('Simulated');
    await reader.row('find').sees(CLAIM);
  });
});
