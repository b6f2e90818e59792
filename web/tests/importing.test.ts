import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { appFor } from '../../test/app.ts';
import { project } from '../../test/server-runs.ts';

const app = await appFor('importing scenarios');
const PREVIEW = '**/scenarios/preview*';

describe.skipIf(app.isMissing)('importing scenarios', () => {
  const site = app.store.shared();

  async function importing(name, content) {
    const organisation = await site().organisation();
    await organisation.admin.define(project());
    const user = await app.visit(site(), organisation, 'admin', '/evaluations/checks?tab=scenarios');
    await user.press('Import a spreadsheet');
    await user.upload('Choose a file', name, content);
    async function saved(button) {
      await user.dialog.press(button);
      await user.press('Save');
      await user.sees(/^Saved$/);
      return (await organisation.admin.get('/evaluations/checks')).body.scenarios.at(-1);
    }
    return { ...user, saved };
  }

  test('unknown columns are chosen here, quickly, and a failed request keeps the preview', async () => {
    const { page, dialog, saved } = await importing('s.csv', 'Caso;Texto;Debe;Autor\nroto;Hola;adiós;Tienda');
    await dialog.sees('Choose the column that holds what the user says');
    expect(await dialog.scope.innerText()).not.toMatch(/start its header|Choose one of/);

    const held = [];
    await page.route(PREVIEW, (route) => held.push(route));
    await dialog.choose('Caso', 'Name of the scenario');
    await dialog.choose('Texto', 'The user says');
    await dialog.choose('Debe', 'The answer contains');
    await expect.poll(() => held.length, { timeout: 30_000 }).toBe(1);
    await held[0].continue();
    await expect.poll(() => held.length, { timeout: 30_000 }).toBe(2);
    await held[1].abort();
    await dialog.sees('The server cannot be reached.');
    expect(await dialog.field('Debe').inputValue()).toBe('contains');

    await page.unroute(PREVIEW);
    await dialog.press('Try again');
    await dialog.sees('These columns are not known, and are ignored: Autor');
    expect(await saved('Import 1 scenario')).toMatchObject({
      name: 'roto',
      steps: [{ say: 'Hola', expect: [{ contains: 'adiós' }] }],
    });
  });

  test('the sheet that is shown first is imported, with its tool in capitals', async () => {
    const sheets = ['A', 'B'].map((sheet) => ({
      sheet,
      data: [
        ['SAY', 'SIMULATE:CALCULATOR'],
        [`From ${sheet}`, 'Sent'],
      ],
    }));
    const { saved } = await importing('s.xlsx', await writeWorkbook(sheets).toBuffer());
    expect(await saved('Import 1 scenario')).toMatchObject({
      name: 'From A',
      simulations: { calculator: { text: 'Sent' } },
    });
  });
});
