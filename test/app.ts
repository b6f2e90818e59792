/** The web app in a real browser, used as a person would: by what its controls are called. */
import { expect, onTestFinished } from 'vitest';
import { browserFor } from './browser.ts';
import { personIn } from './people.ts';
import { storesFor } from './server.ts';

const WAIT_MS = 30_000;

/** `scope` is a page, or a part of one. */
export function controls(scope) {
  const named = (role, name) => scope.getByRole(role, { name, exact: true });
  const field = (label) => scope.getByLabel(label, { exact: true });
  return {
    scope,
    named,
    field,
    press: (name) => named('button', name).click(),
    follow: (name) => named('link', name).click(),
    fill: (label, text) => named('textbox', label).fill(text),
    choose: (label, option) => named('combobox', label).selectOption({ label: option }),
    pick: (name) => named('radio', name).check(),
    tick: (name) => named('checkbox', name).check(),
    sees: (text) => scope.getByText(text).first().waitFor(),
    at: (heading) => named('heading', heading).first().waitFor(),
    card: (name) => controls(named('region', name)),
    group: (name) => controls(named('group', name)),
    row: (text) => controls(scope.getByRole('row').filter({ hasText: text })),
  };
}

/** A running server on the embedded store, and a browser. Await it at the top of a test file. */
export async function appFor(tests) {
  const browser = browserFor(tests);
  const [embedded] = await storesFor(tests);

  /** Whatever the test does, nothing may come from another host, break the page's policy, or throw. */
  async function open(url, { cookie, ...settings } = {}) {
    const { origin, hostname } = new URL(url);
    const cookies = (cookie?.split('; ') ?? []).map((pair) => {
      const [name, ...value] = pair.split('=');
      return { name, value: value.join('='), domain: hostname, path: '/' };
    });
    const { page, requests, errors } = await browser.open(url, {
      storageState: { cookies, origins: [] },
      ...settings,
    });
    page.setDefaultTimeout(WAIT_MS);
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') console.error(await page.locator('body').ariaSnapshot());
      expect(requests.filter((each) => !each.replace(/^blob:/, '').startsWith(origin))).toEqual([]);
      expect(errors.filter((error) => !/Failed to load resource/.test(error))).toEqual([]);
    });
    return {
      page,
      ...controls(page),
      dialog: controls(page.getByRole('dialog')),
      menu: controls(page.getByRole('banner')),
      go: (path) => page.goto(origin + path),
      async upload(button, name, content) {
        const [chooser] = await Promise.all([page.waitForEvent('filechooser'), controls(page).press(button)]);
        await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
      },
    };
  }

  /** A new person with this role, signed in, at `path`. */
  async function visit(site, organisation, role, path, settings) {
    const person = await personIn(site, organisation, role);
    return { person, ...(await open(site.url + path, { cookie: person.cookie, ...settings })) };
  }

  return { isMissing: browser.isMissing, store: embedded, open, visit };
}
