import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { PASSWORD } from '../../test/people.ts';
import { apiAt, finishedRun, project, scenarios } from '../../test/server-runs.ts';

const app = await appFor('editing in the app');

describe.skipIf(app.isMissing)('editing', () => {
  const site = app.store.shared();

  async function at(path, settings) {
    const organisation = await site().organisation();
    const { admin } = organisation;
    await admin.define(project({ tools: { refund: apiAt('https://shop.example/refunds') }, ...settings }));
    const stored = async (address = path.split('?')[0]) => (await admin.get(address)).body;
    return { admin, stored, user: await app.visit(site(), organisation, 'admin', path) };
  }

  test('edits survive a refusal, an unreachable server, a conflict, another screen and an ended session', async () => {
    const { admin, stored, user } = await at('/agents/support');
    await user.fill('Instructions', 'Be kind.');
    await user.fill('Most iterations', '0');
    await user.press('Save');
    await user.sees('This must be at least 1.');
    expect(await user.field('Most iterations').getAttribute('aria-invalid')).toBe('true');
    await user.fill('Most iterations', '3');

    await user.page.context().setOffline(true);
    await user.press('Save');
    await user.sees('The server cannot be reached.');
    await user.page.context().setOffline(false);

    await admin.put('/agents/support', { ...(await stored()), strictFormat: true });
    await user.press('Save');
    await user.press('Combine their changes with mine');
    await user.menu.follow('Runs');
    await user.at('Runs');
    await user.page.goBack();
    await user.sees('Unsaved changes');

    await user.person.post('/api/auth/sign-out');
    await user.press('Save');
    await user.dialog.field('Password').fill(PASSWORD);
    await user.dialog.press('Sign in');
    await user.sees(/^Saved$/);
    expect(await stored()).toMatchObject({ instructions: 'Be kind.', maxIterations: 3, strictFormat: true });

    const { memberId } = admin;
    await user.go('/tools/refund');
    await user.press('Sharing');
    await user.dialog.choose('Everyone in the organisation', 'No access');
    await admin.put('/tools/refund/shares', { people: { [memberId]: 'edit' } });
    await user.dialog.press('Save');
    await user.dialog.press('Combine their changes with mine');
    await user.dialog.press('Save');
    await user.dialog.scope.waitFor({ state: 'hidden' });
    expect(await stored('/tools/refund/shares')).toMatchObject({
      organisation: 'none',
      people: { [memberId]: 'edit' },
    });
  });

  test('the Prompt is hidden until it is switched on, and can be reset', async () => {
    const { stored, user } = await at('/agents/support', { uses: ['ref*'] });
    await user.card('How it is connected').sees('Writes');
    expect(await user.field('Prompt').count()).toBe(0);
    await user.tick('Write my own Prompt');
    await user.fill('Prompt', 'No tools here.');
    await user.press('Save');
    await user.sees('A prompt must contain {tools}');
    await user.press('Reset the Prompt');
    await user.press('Save');
    await user.sees(/^Saved$/);
    expect((await stored()).prompt).toMatch(/^\{instructions\}.*<final_answer>.*\{tools\}/s);
  });

  test('a scenario, an override, a leave-out and a schedule are saved together, and the plan shows them', async () => {
    const { stored, user } = await at('/evaluations/checks?tab=scenarios', {
      uses: ['refund', 'calculator'],
    });
    await user.press('Add a scenario');
    await user.fill('Name of the scenario', 'broken');
    await user.fill('The user says', 'It is broken.');
    await user.press('Add a check');
    await user.choose('Kind of check', 'The answer contains');
    await user.fill('Text', 'sorry');
    await user.page.getByRole('main').getByRole('link', { name: 'Settings' }).click();
    await user.choose('When', 'Every day');
    await user.choose('Tool to override', 'refund');
    await user.press('Add an override');
    await user.fill('Response', 'Refunded.');
    await user.tick('calculator');
    await user.press('Save');
    await user.sees(/^Saved$/);
    expect(await stored()).toMatchObject({
      schedule: { cron: '0 3 * * *' },
      leaveOut: ['calculator'],
      simulations: { refund: { type: 'fixed', text: 'Refunded.' } },
      scenarios: [
        { name: 's0' },
        { name: 'broken', steps: [{ say: 'It is broken.', expect: [{ contains: ['sorry'] }] }] },
      ],
    });
    await user.press('Run');
    await user.dialog.row('calculator').sees('Not offered');
    await user.dialog.row('refund').sees('Simulated');

    await user.page.keyboard.press('Escape');
    await user.card('Overrides').press('Remove');
    await user.press('Save');
    await user.sees(/^Saved$/);
    expect((await stored()).simulations).toEqual({});
  });

  test("notices that are turned on take the user's language", async () => {
    const organisation = await site().organisation();
    await organisation.admin.define(project());
    const user = await app.visit(site(), organisation, 'builder', '/evaluations/checks?tab=settings', {
      locale: 'es',
    });
    await user.fill('Enviar un correo a', 'ana@example.com');
    await user.press('Guardar');
    await user.sees('No se podrá enviar correo');
    expect((await organisation.admin.get('/evaluations/checks')).body.notify.language).toBe('es');
  });

  test('the last address can be taken out of the notices, and a second import adds to the first', async () => {
    const { stored, user } = await at('/evaluations/checks?tab=settings', {
      notify: { email: ['owner@example.com'] },
    });
    await user.fill('Send mail to', '');
    await user.follow('Scenarios');
    for (const answer of ['hola', 'adiós']) {
      await user.press('Import a spreadsheet');
      await user.upload('Choose a file', 'more.csv', `Pregunta,Contiene\nHola,${answer}`);
      await user.dialog.press('Import 1 scenario');
    }
    await user.press('Save');
    await user.sees(/^Saved$/);
    const { notify, scenarios: all } = await stored();
    expect([notify, all.map(({ name }) => name)]).toEqual([undefined, ['s0', 'Hola', 'Hola (2)']]);
  });

  test("another provider does not inherit a model's address, and a name may hold anything", async () => {
    const name = encodeURIComponent('a%2Fb ñ');
    const { admin, stored, user } = await at('/');
    await admin.put(`/models/${name}`, {
      provider: 'openai-compatible',
      baseUrl: 'https://models.example/v1',
      model: 'one',
    });
    await user.go(`/models/${name}`);
    await user.choose('Provider', 'Anthropic');
    await user.fill('Model ID', 'two');
    await user.press('Save');
    await user.sees(/^Saved$/);
    const { meta: _meta, ...settings } = await stored(`/models/${name}`);
    expect(settings).toEqual({ name: 'a%2Fb ñ', provider: 'anthropic', model: 'two' });
  });

  test("a model's price takes cached input apart", async () => {
    const { admin, stored, user } = await at('/');
    await admin.put('/models/priced', {
      provider: 'anthropic',
      model: 'one',
      price: { input: 3, output: 15 },
    });
    await user.go('/models/priced');
    await user.fill('Input from the cache', '0.3');
    await user.fill('Input saved to the cache', '3.75');
    await user.press('Save');
    await user.sees(/^Saved$/);
    const { price } = await stored('/models/priced');
    expect(price).toEqual({ input: 3, output: 15, cachedInput: 0.3, cacheWrite: 3.75 });
  });

  test('of a long run, only the rows in sight are drawn, and the last can be reached', async () => {
    const { admin, user } = await at('/', { scenarios: scenarios(1200) });
    await user.go((await finishedRun(admin)).path);
    const list = user.named('listbox', 'Attempts');
    await list.press('ArrowDown');
    await user.at('s1');
    await expect
      .poll(
        async () => {
          await list.evaluate((element) => element.scrollTo(0, element.scrollHeight));
          return list.getByText('s1199').count();
        },
        { timeout: 60_000 },
      )
      .toBe(1);
    expect(await list.getByRole('option').count()).toBeLessThan(60);
  });

  test('the first screen has a strict policy, and loads at most 250 KB of compressed script', async () => {
    const { user } = await at('/');
    await user.at('Latest runs');
    const policy = (await fetch(`${site().url}/runs`)).headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';/);
    const sizes = await user.page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name, encodedBodySize }) => (name.endsWith('.js') ? encodedBodySize : [])),
    );
    expect(Math.min(...sizes)).toBeGreaterThan(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(250_000);
  });
});
