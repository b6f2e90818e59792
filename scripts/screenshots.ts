/** `npm run screenshots`: the README's pictures, taken of the example shop in the real app. */
import { asAdmin } from '../bench/server/browser.ts';
import { Site } from '../bench/server/site.ts';

const site = await Site.open(undefined);
await site.ask('POST', '/examples/shop');
const trial = await site.ask<{ id: string }>('POST', '/evaluations/shop-example/trials', {
  model: 'shop-scripted-light',
});
const run = await site.run('shop-example');

await asAdmin(site, { locale: 'en', viewport: { width: 1280, height: 860 } }, async (page) => {
  await page.goto(`/runs/${run.id}?attempt=2`);
  await page.getByText('Tools used').waitFor();
  await page.screenshot({ path: 'docs/images/run.png' });
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto(`/trials/${trial.id}`);
  await page.getByText('Tools used').nth(1).waitFor();
  await page.screenshot({ path: 'docs/images/trial.png' });
}).finally(() => site.close());
