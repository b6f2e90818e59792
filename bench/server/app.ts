/** The web app in Chromium: what its first screen loads, and how a long run scrolls. */
import { projectOn, scenarioAt } from '../speed/scenarios.ts';
import { asAdmin } from './browser.ts';
import { Site } from './site.ts';

const SCRIPT_BYTES = `performance.getEntriesByType('resource')
  .reduce((sum, { name, encodedBodySize }) => sum + (name.endsWith('.js') ? encodedBodySize : 0), 0)`;

/** Scrolls five rows in each frame until the last attempt is drawn, and gives the length of each frame. */
const scrollTo = (last: number): string => `(async () => {
  const [list, frames] = [document.querySelector('[role=listbox]'), []];
  for (let before = await new Promise(requestAnimationFrame); !document.getElementById('attempt-${last}'); ) {
    list.scrollTop += 200;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - before);
    before = now;
  }
  return frames;
})()`;

/** The KB of script on the first screen, and the 95th percentile of a frame in milliseconds. */
export async function appFigures(baseUrl: string, attempts: number): Promise<number[]> {
  const site = await Site.open(undefined);
  try {
    await site.define(
      projectOn(
        baseUrl,
        Array.from({ length: attempts }, (_, index) => scenarioAt(index)),
      ),
    );
    const { id } = await site.run('orders');
    return await asAdmin(site, { locale: 'es' }, async (page) => {
      await page.goto('/');
      await page.getByRole('table').waitFor();
      const bytes = await page.evaluate<number>(SCRIPT_BYTES);
      await page.goto(`/runs/${id}`);
      await page.getByRole('listbox').scrollIntoViewIfNeeded();
      const frames = (await page.evaluate<number[]>(scrollTo(attempts - 1))).sort((a, b) => a - b);
      return [bytes / 1000, frames[Math.floor(frames.length * 0.95)] ?? Number.NaN];
    });
  } finally {
    await site.close();
  }
}
