import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { findChromium, QUIET_CHROMIUM } from '../../test/chromium.ts';
import type { Site } from './site.ts';

/** Does `work` in a browser in which a new admin has signed in. */
export async function asAdmin<Result>(
  site: Site,
  settings: BrowserContextOptions,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error('This needs a browser: install chromium, or set ENSAYO_TEST_CHROMIUM.');
  const { link } = await site.ask<{ link: string }>('POST', '/invitations', {
    email: 'admin@example.com',
    role: 'admin',
  });
  const browser = await chromium.launch({ executablePath, args: QUIET_CHROMIUM });
  try {
    const page = await browser.newPage({ baseURL: site.url, ...settings });
    const data = { token: link.split('#')[1], name: 'Shop owner', password: crypto.randomUUID() };
    await page.request.post('/api/auth/invitation', { data });
    return await work(page);
  } finally {
    await browser.close();
  }
}
