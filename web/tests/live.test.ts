import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { xmlCall } from '../../test/agents.ts';
import { appFor } from '../../test/app.ts';
import { apiAt, modelAt, scripted } from '../../test/server-runs.ts';
import { endStream, httpServer, modelServer, sendText, startStream } from '../../test/servers.ts';

const app = await appFor('the live screens');

describe.skipIf(app.isMissing)('live', () => {
  const site = app.store.shared();

  async function withAgent(model, toolSettings) {
    const [organisation, api] = [await site().organisation(), await httpServer()];
    await organisation.admin.define({
      models: { main: model },
      tools: { refund: apiAt(api.url, toolSettings) },
      agents: { support: { model: 'main', tools: ['refund'] } },
    });
    return { organisation, api };
  }

  async function say(user, text) {
    await user.fill('Message', text);
    await user.page.keyboard.press('Enter');
  }

  test('a flow is connected on the canvas and by keyboard, refuses a circle, and runs', async () => {
    const { organisation, api } = await withAgent(scripted([], 'A-7'));
    const user = await app.visit(site(), organisation, 'builder', '/new/flow');
    await user.fill('Name', 'triage');
    for (const node of ['Tool: refund', 'Agent: support']) {
      await user.choose('Agent or tool', node);
      await user.press('Add a node');
    }
    const dot = (node, kind) => user.page.locator(`.${kind}[data-nodeid="${node}"]`);
    await dot('support', 'source').dragTo(dot('refund', 'target'), { steps: 5 });
    await user.group('1. support').named('checkbox', "The user's message").press('Space');
    await user.group('1. support').named('checkbox', 'refund').press('Space');
    await user.sees('That would go round in a circle.');
    await user.choose('Agent or tool', 'Tool: calculator');
    await user.press('Add a node');
    await user.page.locator('[data-id=calculator]').click();
    await user.page.keyboard.press('Delete');
    await user.group('3. calculator').scope.waitFor({ state: 'detached' });
    await user.page.locator('[data-id=refund]').click();
    await user.named('button', 'Save').press('Backspace');
    await user.press('Save');
    await user.follow('Playground');
    expect((await organisation.admin.get('/agents/triage')).body.nodes).toEqual([
      { name: 'support', agent: 'support', input: '{input}' },
      { name: 'refund', tool: 'refund', input: { id: '{support}' } },
    ]);
    await say(user, 'Which order?');
    await user.named('button', 'Save as scenario').waitFor();
    expect(api.requests).toMatchObject([{ body: '{"id":"A-7"}' }]);
  });

  test('the playground shows thoughts, calls, observations and the answer as they come', async () => {
    let finish;
    const slowly = async (response) => {
      sendText(startStream(response), '<final_answer>It is on its way. ');
      await new Promise((resolve) => {
        finish = resolve;
      });
      sendText(response, 'Goodbye.</final_answer>');
      endStream(response);
    };
    const model = await modelServer([`I should refund it. ${xmlCall('refund', { id: 'A-1' })}`, slowly]);
    const { organisation } = await withAgent(modelAt(model));
    const user = await app.visit(site(), organisation, 'builder', '/agents/support?tab=playground');
    await say(user, 'Refund A-1');
    for (const text of ['I should refund it.', '{"id":"A-1"}', '{"ok":true}', 'It is on its way.'])
      await user.sees(text);
    finish();
    await user.named('button', 'Save as scenario').waitFor();
    await user.sees('It is on its way. Goodbye.');
    await user.sees('I should refund it.');
  });

  test("a member's call waits in the inbox, and the chat goes on once it is approved", async () => {
    const { organisation, api } = await withAgent(scripted(['refund'], 'Refunded.'), { approval: true });
    const member = await app.visit(site(), organisation, 'member', '/chat');
    await say(member, 'Refund A-1');
    await member.sees('Waiting for approval');
    expect(api.requests).toEqual([]);
    const admin = await app.visit(site(), organisation, 'admin', '/approvals');
    await admin.sees('support asks to call refund');
    await admin.press('Approve');
    await admin.sees('Nothing is waiting');
    await member.sees('Refunded.');
    expect(api.requests).toHaveLength(1);
  });

  test('a virtual employee is given a schedule, is set to work, and keeps a log', async () => {
    const { organisation, api } = await withAgent(scripted(['refund'], 'All refunded.'));
    const user = await app.visit(site(), organisation, 'builder', '/new/employee', {
      timezoneId: 'Europe/Madrid',
    });
    await user.fill('Name', 'night shift');
    await user.choose('Agent', 'support');
    await user.fill('Task', 'Refund what is due.');
    await user.choose('When', 'Monday to Friday');
    await user.field('Time of day').fill('06:30');
    await user.press('Save');
    await user.press('Work now');
    await user.row('All refunded.').sees('Answered');
    expect(api.requests).toHaveLength(1);
    expect((await organisation.admin.get('/employees/night%20shift')).body.schedule).toEqual({
      cron: '30 6 * * 1-5',
      timeZone: 'Europe/Madrid',
    });
  });

  test('an uploaded SQLite file is queried in the toolbox', async () => {
    const user = await app.visit(site(), await site().organisation(), 'builder', '/new/tool');
    await user.pick('Database');
    await user.fill('Name', 'orders');
    const database = new Database().exec(
      "create table orders (item text); insert into orders values ('teapot')",
    );
    await user.upload('Upload a file', 'shop.db', database.serialize());
    await user.named('option', 'shop.db').waitFor({ state: 'attached' });
    await user.press('Save');
    await user.at('orders');
    await user.menu.follow('AI Toolbox');
    await user.follow('orders');
    await user.fill('Input', 'select item from orders');
    await user.press('Call the real tool');
    await user.sees('[{"item":"teapot"}]');
  });

  test("what a user or a model writes stays text, and a model's image is not loaded", async () => {
    const images = await httpServer();
    const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
    const { organisation } = await withAgent(
      scripted([], `![chart](${images.url}/a.png) [here](javascript:alert(1)) **strong** ${markup}`),
    );
    const user = await app.visit(site(), organisation, 'member', '/chat');
    await say(user, markup);
    await user.sees('[image not loaded: chart]');
    const log = user.page.getByRole('log');
    expect((await log.textContent()).split(markup)).toHaveLength(3);
    expect(await log.locator('strong').textContent()).toBe('strong');
    expect(await log.locator('img, b, a[href]').count()).toBe(0);
    expect(images.requests).toEqual([]);
  });
});
