import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { axeViolations } from '../../../test/axe.ts';
import { browserFor } from '../../../test/browser.ts';
import { folderWith } from '../../../test/cli.ts';
import { rejectingProject } from '../../../test/rejecting-project.ts';
import { AWKWARD, reportedProject, runWith } from '../../../test/reported-project.ts';
import { noSuchName } from '../../definitions/names.ts';
import { withData } from '../../definitions/reason.ts';
import { htmlReport } from './html-report.ts';

const browser = browserFor('the HTML report');
const NARROW = { viewport: { width: 390, height: 800 } };

const openIn = (folder, settings) => browser.open(pathToFileURL(join(folder, 'report.html')).href, settings);
const openRun = async (run, settings) =>
  openIn(folderWith({ 'report.html': await text(htmlReport(run)) }).folder, settings);

const attemptsIn = (page) => page.getByRole('listbox').getByRole('option');
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const tallyOf = (page) =>
  page
    .getByRole('status')
    .filter({ hasText: /^[\d,]+ of [\d,]+$/ })
    .innerText();

const isTooWide = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

async function expectAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await axeViolations(page)).toEqual([]);
  }
  expect(await isTooWide(page)).toBe(false);
}

describe.skipIf(browser.isMissing)('the HTML report', () => {
  test('keeps text as text, and asks for nothing', async () => {
    const words = AWKWARD + 'x'.repeat(300);
    const { page, requests, errors } = await openRun(runWith(words), NARROW);
    const answer = page.getByText('Answer', { exact: true }).locator('+ p');
    expect(await answer.evaluate((shown) => JSON.stringify(shown.textContent))).toBe(JSON.stringify(words));
    expect(await page.locator('img, a').count()).toBe(0);
    expect(await isTooWide(page)).toBe(false);
    expect([requests.length, errors]).toEqual([1, []]);
  });

  test('lets errors qualify the pass rate, in its figure and in its chart', async () => {
    const { page } = await openRun(runWith('Hi', ['passed', 'errored', 'errored', 'errored']));
    await page
      .getByRole('region', { name: 'Pass rate' })
      .getByText('25% to 100%: 3 could not be run')
      .waitFor();
    const shown = await page.locator('body').innerText();
    expect(shown).toMatch(/Pass rate\s+25% to 100%\s+3 could not be run/);
    expect(shown).not.toMatch(/Pass rate\W+100%/i);
  });

  test('says of a replay that nothing real is called', async () => {
    const run = runWith('Hi', ['failed']);
    const tools = [{ tool: 'refund', answeredBy: 'real', mayWrite: true, reason: 'its recorded results' }];
    const toolsUsed = [{ id: 'call_1', tool: 'refund', input: 'A', simulated: false, ok: true, output: '' }];
    const [attempt] = run.attempts();
    const { page } = await openRun({
      ...run,
      replayed: true,
      plan: { ...run.plan, tools },
      attempts: () => [{ ...attempt, steps: [{ ...attempt.steps[0], toolsUsed }] }],
    });
    await page.getByText('The plan that it ran by').click();
    await page.getByRole('cell', { name: 'Replayed' }).waitFor();
    await page.getByText('Replayed: nothing real was called').waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(/Real call|Really runs|may write/);
  });

  test('shows why calls were rejected, and the request in one click', async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': rejectingProject('<img src=x> </script>') });
    await ensayo(['eval', '--html', 'report.html']);
    const { page, errors } = await openIn(folder, NARROW);
    const row = attemptsIn(page).nth(1);
    expect(await row.innerText()).toContain('3 calls to "refund" were rejected');
    await row.click();
    await press(page, 'Request and reply');
    await page.getByText('You answer for a shop.').waitFor();
    expect(await page.getByRole('article').innerText()).toContain('<img src=x> </script>');
    await attemptsIn(page).first().click();
    await press(page, 'Transcript');
    await page.getByText('3. Agent').waitFor();
    expect([await page.locator('img').count(), errors]).toEqual([0, []]);
    await expectAccessible(page);
  });

  test('shows a regression first, with its labels, and is accessible', async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': reportedProject() });
    await ensayo(['eval']);
    await ensayo(['eval', '--model', 'small', '--repeat', '2', '--html', 'report.html']);
    const { page } = await openIn(folder, NARROW);
    expect(await attemptsIn(page).first().innerText()).toContain('second');
    expect(await page.locator('main').innerText()).toMatch(/1 scenario regressed\..*Scripted model/s);
    expect(await page.getByRole('article').innerText()).toMatch(/second.*Regressed.*Model-labelled/s);
    await page.getByRole('listbox').press('ArrowDown');
    await page.getByRole('listbox').press('ArrowDown');
    await page.getByText('Simulated version: the real tool was not called', { exact: true }).waitFor();
    await page.locator('summary', { hasText: 'The plan' }).press('Enter');
    await expectAccessible(page);
    await page.getByRole('checkbox', { name: 'Only those that changed' }).check();
    expect(await tallyOf(page)).toBe('2 of 4');
    await page.getByRole('combobox', { name: 'Tag' }).selectOption('easy');
    expect(await tallyOf(page)).toBe('0 of 4');
  });

  test("opens with a trial's verdict, and sets the agents side by side where they differ", async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': reportedProject() });
    const { stdout } = await ensayo(['trial', '--model', 'small', '--html', 'report.html']);
    const { page } = await openIn(folder, NARROW);
    await page.locator('hgroup').waitFor();
    expect((await page.locator('hgroup > *').allTextContents()).join(': ')).toBe(stdout.split('\n')[0]);
    expect(await tallyOf(page)).toBe('1 of 2');
    expect(await page.getByRole('article').allInnerTexts()).toEqual([
      expect.stringMatching(/Baseline.*Refunded\./s),
      expect.stringMatching(/Candidate.*No\./s),
    ]);
    await page.getByLabel('Only those that differ').uncheck();
    expect(await tallyOf(page)).toBe('2 of 2');
    await expectAccessible(page);
  });

  test('shows the retry of a regression below the attempt', async () => {
    const run = runWith('Hi');
    run.attempts()[0].retry = runWith('Once more', ['passed']).attempts()[0];
    const { page } = await openRun(run);
    expect(await page.getByRole('article').innerText()).toMatch(/Hi.*it was tried once more.*Once more/s);
  });

  test("follows the browser's language, in the reasons of its own records too", async () => {
    const run = runWith('Hi');
    Object.assign(
      run.attempts()[0].steps[0].checks[0],
      withData('reason', noSuchName('tool', 'refnd', ['refund'])),
    );
    const { page, errors } = await openRun(run, { locale: 'es' });
    await page.getByRole('heading', { name: '0 de 1 intento superado.' }).waitFor();
    expect(await page.getByRole('article').innerText()).toMatch(
      /Versión simulada: no se llamó.*No existe la herramienta "refnd"/s,
    );
    expect(errors).toEqual([]);
  });

  test('says its verdict where scripts are turned off', async () => {
    const { page } = await openRun(runWith('Hi'), { javaScriptEnabled: false });
    expect(await page.locator('main').innerText()).toContain('0 of 1 attempt passed.');
  });

  test('filters 10,000 attempts, and draws only those in sight', async () => {
    const statuses = Array.from({ length: 10_000 }, (_, index) => (index % 10 ? 'passed' : 'failed'));
    const { page } = await openRun(runWith('case', statuses));
    await page.getByLabel('Status').selectOption('failed');
    expect(await tallyOf(page)).toBe('1,000 of 10,000');
    await page.getByRole('listbox').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await attemptsIn(page).getByText('case 9990').waitFor();
    expect(await attemptsIn(page).count()).toBeLessThan(60);
    await page.getByLabel('Search').fill('CASE 9990');
    expect(await tallyOf(page)).toBe('1 of 10,000');
  });
});
