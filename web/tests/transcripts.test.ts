import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { axeViolations } from '../../test/axe.ts';
import { rejectingProject } from '../../test/rejecting-project.ts';
import { finishedRun } from '../../test/server-runs.ts';

const app = await appFor('transcripts in the app');
const MARKUP = '<img src=x onerror=alert(1)>';
const PHONE = { width: 390, height: 800 };

describe.skipIf(app.isMissing)('a run with rejected calls', () => {
  const site = app.store.shared();

  async function visitRun(role, settings, prepare = async (_admin) => {}) {
    const organisation = await site().organisation();
    await organisation.admin.define(rejectingProject(MARKUP));
    const { path } = await finishedRun(organisation.admin);
    await prepare(organisation.admin);
    return app.visit(site(), organisation, role, path, settings);
  }

  test.each([
    [
      'en',
      'but 3 calls to "refund" were rejected. The model wrote',
      'Request and reply',
      'Transcript',
      '3. Agent',
    ],
    [
      'es',
      'pero se rechazaron 3 llamadas a "refund". El modelo escribió {"order":"A-1"}. La entrada de "refund" no es válida: no tiene ningún argumento "order".',
      'Petición y respuesta',
      'Transcripción',
      '3. Agente',
    ],
  ])(
    'shows the cause at once, and the request in one click (%s)',
    async (locale, cause, request, whole, third) => {
      const { page, sees, press } = await visitRun('builder', { locale, viewport: PHONE });
      await sees(cause);
      await press(request);
      await sees('You answer for a shop.');
      await sees(MARKUP);
      await press(whole);
      await sees(third);
      expect(await page.locator('main img').count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)).toBe(false);
      expect(await axeViolations(page)).toEqual([]);
    },
  );

  test('says why the transcript is withheld', async () => {
    const share = (admin) => admin.put('/tools/refund/shares', { organisation: 'use' });
    const { page, sees, press } = await visitRun('builder', {}, share);
    await press('Transcript');
    await sees('The transcript may hold the content of a tool that you may not read.');
    expect(await page.getByText('"order"').count()).toBe(0);
  });
});
