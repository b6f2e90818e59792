import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { eventually } from '../../test/databases.ts';
import { apiAt, chatOf, expireHolds, shopOn } from '../../test/live.ts';
import { smtpServer } from '../../test/mail-server.ts';
import { answer, call, sendJson, sendText, startStream } from '../../test/servers.ts';

const app = await appFor('live use');

const REFUND = call('refund', { id: 'A-1' });
const hangs = () => {};
const begins = (words) => (response) => sendText(startStream(response), `<final_answer>${words}`);

async function say(user, text) {
  await user.fill('Message', text);
  await user.named('button', 'Send').and(user.page.locator(':enabled')).waitFor();
  await user.named('textbox', 'Message').press('Enter');
}

describe.skipIf(app.isMissing)('live use', () => {
  const site = app.store.shared();

  test('Stop keeps the words shown, also in a chat that one comes back to', async () => {
    const shop = await shopOn(site(), { script: [begins('One, two.'), begins('Uno, dos.'), answer('Hi.')] });
    const user = await app.visit(site(), shop, 'member', '/chat');
    await user.fill('Message', 'Count');
    await user.named('button', 'Send').dblclick();
    await user.sees('One, two.');
    await user.press('Stop');
    await user.sees('The step was stopped.');
    await say(user, 'In Spanish');
    await user.sees('Uno, dos.');
    await user.menu.follow('AI Toolbox');
    await user.menu.follow('Chat');
    await user.page.getByRole('link', { name: 'Count' }).click();
    await user.press('Stop');
    await say(user, 'Greet me');
    await user.sees('Hi.');
    await user.page.reload();
    await user.sees('Hi.');
    expect(await user.page.getByRole('log').innerText()).toMatch(
      /One, two\.\s+Stopped.*Uno, dos\.\s+Stopped/s,
    );
    expect(shop.model.bodies.at(-1).messages.at(-1).content).toBe('Greet me');
  });

  test('an approved call shows as running, and can be stopped', async () => {
    const shop = await shopOn(site(), { script: [REFUND], refund: { approval: true }, respond: hangs });
    const user = await app.visit(site(), shop, 'member', '/chat');
    await say(user, 'Refund A-1');
    await user.press('Approve');
    await user.named('img', 'Running').waitFor();
    expect(await user.page.getByText('This call has not finished.').count()).toBe(0);
    await eventually(() => expect(shop.api.requests).toHaveLength(1));
    await user.press('Stop');
    await user.named('img', 'Effect unknown').waitFor();
  });

  test("one conversation's error is not shown on another, and the one used last comes first", async () => {
    const shop = await shopOn(site(), { script: [answer('Hi.')] });
    await shop.admin.define({ agents: { other: { model: 'main', tools: ['refund'] } } });
    const user = await app.visit(site(), shop, 'member', '/chat?agent=other');
    await (await chatOf(user.person)).send('Elsewhere');
    await say(user, 'Hello');
    await user.sees('Hi.');
    await shop.admin.delete('/agents/other');
    await say(user, 'Again');
    await user.sees('has been deleted');
    await user.page.getByRole('link', { name: 'Elsewhere' }).click();
    await user.at('support');
    expect(await user.page.getByRole('alert').count()).toBe(0);

    const conversations = user.named('navigation', 'Your conversations').getByRole('link');
    await conversations.first().getByText('Hello').waitFor();
    await say(user, 'Back here');
    await conversations.first().getByText('Elsewhere').waitFor();
  });

  test('in the toolbox Enter starts a new line, a list takes plain values, and a double click calls once', async () => {
    const [shop, mail] = [await shopOn(site()), await smtpServer()];
    const list = (type) => ({ type: 'array', items: { type } });
    const properties = {
      id: { type: 'string' },
      euros: { type: 'number' },
      tags: list('string'),
      lines: list('integer'),
    };
    await shop.admin.define({
      tools: { refund: apiAt(shop.api.url, { input: { type: 'object', properties } }) },
    });
    await shop.admin.put('/builtins/send_email', { url: mail.url, from: 'shop@shop.example' });
    const user = await app.visit(site(), shop, 'member', '/toolbox?tool=send_email');
    async function type(label, text) {
      await user.named('textbox', label).focus();
      await user.page.keyboard.type(text);
    }
    await type('to', 'ana@shop.example');
    await type('subject', 'Your order');
    await type('body', 'Hello,\nIt is on its way.');
    await user.press('Call the real tool');
    await user.sees('sentTo');
    expect(mail.received).toMatchObject([
      { recipients: ['ana@shop.example'], body: expect.stringContaining('Hello,\r\nIt is on its way.') },
    ]);

    await user.follow('refund Writes');
    await type('id', 'A-1\n');
    await type('euros', '5\n');
    await type('tags', '007');
    await type('lines', '1\n2');
    const button = user.named('button', 'Call the real tool');
    await button.click();
    await user.sees('refunded');
    await secondClick(user, button);
    expect(shop.api.requests.map(({ body }) => JSON.parse(body))).toEqual([
      { id: 'A-1', euros: 5, tags: ['007'], lines: [1, 2] },
    ]);
  });

  /** The second half of a double click, once the work of the first is over. Nothing may be sent for it. */
  async function secondClick({ page }, button) {
    await page.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    await button.hover();
    const posts = [];
    page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.evaluate(() => fetch('/healthz').then(({ ok }) => ok));
    expect(posts).toEqual([]);
  }

  test('"Work now" works once for two clicks, however far apart, and the work can be stopped', async () => {
    const shop = await shopOn(site(), { script: [hangs] });
    await shop.admin.define({ employees: { clerk: { agent: 'support', task: 'Refund.' } } });
    const user = await app.visit(site(), shop, 'builder', '/employees/clerk');
    const button = user.named('button', 'Work now');
    await button.evaluate((element) => [element.click(), element.click()]);
    await user.sees('By hand');
    await secondClick(user, button);
    expect((await shop.admin.get('/employees/clerk/work')).body.items).toHaveLength(1);
    await user.row('By hand').scope.getByRole('button').click();
    await user.dialog.press('Stop');
    await user.dialog.sees('The step was stopped.');
  });

  test("an answer's characters are shown as they were written", async () => {
    const literal = String.raw`2*3*4, 2**3**4, __init__, a_b_c, _id_, count(*) and sum(*), src/*/x/*.ts, ~5 or 6~, \\host\a`;
    const results = [{ name: '__init__', note: '*a*' }, '# 1 *a* `b`'];
    const shop = await shopOn(site(), {
      script: [answer(`${literal} **bold** (*slanted*)\n\n3. c\n5. e`)],
      respond: ({ number }, response) =>
        number === 0 ? sendJson(response, results[0]) : response.end(results[1]),
    });
    const nodes = [{ name: 'pay', tool: 'refund', input: { id: '{input}' } }];
    await shop.admin.define({ agents: { flow: { type: 'flow', nodes } } });
    const user = await app.visit(site(), shop, 'member', '/chat?agent=support');
    const log = user.page.getByRole('log');
    await say(user, 'Go');
    await user.named('button', 'New conversation').waitFor();
    expect(await log.innerText()).toContain(`${literal} bold (slanted)`);
    expect(await log.locator('strong, em').allTextContents()).toEqual(['bold', 'slanted']);
    expect(await log.locator('li').evaluateAll((items) => items.map(({ value }) => value))).toEqual([3, 5]);

    await user.go('/chat?agent=flow');
    for (const text of [JSON.stringify(results[0]), results[1]]) {
      await say(user, 'A-1');
      // It stands once as the call's result, and once as the answer.
      await log.getByText(text, { exact: true }).nth(1).waitFor();
    }
  });

  test('a message outlasts the death of the server, and the notice goes when the server is back', async () => {
    const own = await app.store.site();
    const server = await own.serve();
    const shop = await shopOn(own, { script: [answer('Hi.'), begins('One, two.')] });
    const user = await app.visit(own, shop, 'member', '/chat');
    await say(user, 'Hello');
    await say(user, 'Count');
    await user.sees('One, two.');
    await server.stop('SIGKILL');
    const notice = user.page.getByText('The server cannot be reached');
    await notice.waitFor();
    await expireHolds(own);
    expect(await user.page.getByRole('log').innerText()).toMatch(/Count\s+One, two\./);
    await own.start(['serve', '--port', new URL(own.url).port], /listening on/);
    await user.sees('Interrupted');
    await notice.waitFor({ state: 'detached' });
    expect(await user.page.getByRole('log').innerText()).toMatch(/Count\s+One, two\./);
  });
});
