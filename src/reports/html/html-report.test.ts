import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { describe, expect, test } from 'vitest';
import { browserFor } from '../../../test/browser.ts';
import { folderWith } from '../../../test/cli.ts';
import { rejectingProject } from '../../../test/rejecting-project.ts';
import { AWKWARD, reportedProject, runWith } from '../../../test/reported-project.ts';
import { htmlReport } from './html-report.ts';

const browser = browserFor('the HTML report');
const NARROW = { viewport: { width: 390, height: 800 } };

const openIn = (folder, settings) => browser.open(pathToFileURL(join(folder, 'report.html')).href, settings);
const openRun = async (run, settings) =>
  openIn(folderWith({ 'report.html': await text(htmlReport(run)) }).folder, settings);

const isTooWide = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

async function expectAccessible(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
  }
  expect(await isTooWide(page)).toBe(false);
}

describe.skipIf(browser.isMissing)('the HTML report', () => {
  test('keeps text as text, and asks for nothing', async () => {
    const words = AWKWARD + 'x'.repeat(300);
    const { page, requests, errors } = await openRun(runWith(words), NARROW);
    expect(
      await page
        .locator('.bubble')
        .first()
        .evaluate((bubble) => JSON.stringify(bubble.textContent)),
    ).toBe(JSON.stringify(words));
    expect(await page.locator('img, a').count()).toBe(0);
    expect(await isTooWide(page)).toBe(false);
    expect([requests.length, errors]).toEqual([1, []]);
  });

  test('lets errors qualify the pass rate, in its figure and in its chart', async () => {
    const { page } = await openRun(runWith('Hi', ['passed', 'errored', 'errored', 'errored']));
    const shown = await page.locator('body').innerText();
    expect(shown.match(/25% to 100%: 3 could not be run/g).length).toBeGreaterThan(1);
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
    await page.getByText('What answers for 1 tool').click();
    await page.locator('.planned').getByText('replayed').waitFor();
    await page.locator('.list .rows > details').evaluate((row) => row.setAttribute('open', ''));
    await page.getByText('Replayed: nothing real was called').waitFor();
    expect(await page.locator('body').innerText()).not.toMatch(/Real call|may write/);
  });

  test('shows why calls were rejected, and the request in one click', async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': rejectingProject('<img src=x> </script>') });
    await ensayo(['eval', '--html', 'report.html']);
    const { page, errors } = await openIn(folder, NARROW);
    const rows = page.locator('.list .rows > details');
    expect(await rows.nth(1).innerText()).toContain('3 calls to "refund" were rejected');
    await rows.nth(1).getByText('late', { exact: true }).click();
    await rows.nth(1).getByText('Request and reply').click();
    await rows.nth(1).getByText('You answer for a shop.').waitFor();
    expect(await rows.nth(1).innerText()).toContain('<img src=x> </script>');
    await rows.first().getByText('Transcript').click();
    await rows.first().getByText('3. Agent').waitFor();
    expect([await page.locator('img').count(), errors]).toEqual([0, []]);
    await expectAccessible(page);
  });

  test('shows a regression first, with its labels, and is accessible', async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': reportedProject() });
    await ensayo(['eval']);
    await ensayo(['eval', '--model', 'small', '--repeat', '2', '--html', 'report.html']);
    const { page } = await openIn(folder, NARROW);
    expect(await page.locator('header').innerText()).toMatch(/1 scenario regressed\..*Scripted model/s);
    expect(await page.locator('.list details[open]').innerText()).toMatch(
      /second.*Regressed.*model-labelled/s,
    );
    await page.locator('summary', { hasText: 'first (repeat 1)' }).press('Enter');
    await page.getByText('Simulated version: the real tool was not called', { exact: true }).waitFor();
    await page.locator('summary', { hasText: 'Plan' }).press('Enter');
    await expectAccessible(page);
    await page.getByLabel('Changed').check();
    expect(await page.getByRole('status').innerText()).toBe('2 of 4');
    await page.getByLabel('Tag').selectOption('easy');
    expect(await page.getByRole('status').innerText()).toBe('0 of 4');
  });

  test("opens with a trial's verdict, and sets the agents side by side where they differ", async () => {
    const { folder, ensayo } = folderWith({ 'ensayo.json': reportedProject() });
    const { stdout } = await ensayo(['trial', '--model', 'small', '--html', 'report.html']);
    const { page } = await openIn(folder, NARROW);
    expect(await page.locator('h1').innerText()).toBe(stdout.split('\n')[0]);
    expect(await page.getByRole('status').innerText()).toBe('1 of 2');
    expect(await page.locator('.sides').innerText()).toMatch(/Baseline.*Refunded\..*Candidate.*No\./s);
    await expectAccessible(page);
  });

  test('filters 10,000 attempts, and draws only a page of them', async () => {
    const statuses = Array.from({ length: 10_000 }, (_, index) => (index % 10 ? 'passed' : 'failed'));
    const { page } = await openRun(runWith('case', statuses));
    await page.getByLabel('Status').selectOption('failed');
    expect(await page.getByRole('status').innerText()).toBe('1,000 of 10,000');
    await page.getByText('Show more').click();
    expect(await page.locator('.list .rows > details').count()).toBe(100);
    await page.getByLabel('Search').fill('CASE 9990');
    expect(await page.getByRole('status').innerText()).toBe('1 of 10,000');
  });
});
