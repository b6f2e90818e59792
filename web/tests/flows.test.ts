import { describe, expect, test } from 'vitest';
import { appFor } from '../../test/app.ts';
import { apiAt, scripted } from '../../test/server-runs.ts';

const app = await appFor('flows and checks');

describe.skipIf(app.isMissing)('flows and checks', () => {
  const site = app.store.shared();

  async function editing(path, definitions) {
    const organisation = await site().organisation();
    await organisation.admin.define({
      models: { main: scripted([], 'A-7') },
      tools: { refund: apiAt('https://shop.example/refunds') },
      agents: { support: { model: 'main', tools: ['refund'] } },
    });
    await organisation.admin.define(definitions);
    const stored = async () => (await organisation.admin.get(path)).body;
    return { stored, user: await app.visit(site(), organisation, 'builder', path) };
  }

  const editingFlow = (...nodes) =>
    editing('/agents/triage', { agents: { triage: { type: 'flow', nodes } } });
  const PAY = { name: 'pay', tool: 'refund', input: { id: 'Order {input}' } };
  const UNFED = 'Nothing feeds this node, and it would still run.';

  async function save(user) {
    await user.press('Save');
    await user.page.getByText('Saved', { exact: true }).waitFor();
  }

  test('a node that is unplugged, or added and not connected, is refused unless its input is meant to be fixed', async () => {
    const { user, stored } = await editingFlow(PAY);
    await user.group('1. pay').named('checkbox', "The user's message").uncheck();
    await user.choose('Agent or tool', 'Tool: current_time');
    await user.press('Add a node');
    await user.press('Save');
    await user.group('1. pay').sees(UNFED);
    await user.group('2. current_time').sees(UNFED);
    expect((await stored()).nodes).toEqual([PAY]);

    for (const node of ['1. pay', '2. current_time'])
      await user.group(node).tick('Run it with a fixed input');
    await save(user);
    expect((await stored()).nodes).toMatchObject([
      { input: { id: 'Order' }, fixedInput: true },
      { fixedInput: true },
    ]);
  });

  test('an argument that was cleared takes what is then wired to its node', async () => {
    const { user, stored } = await editingFlow(PAY);
    await user.group('1. pay').fill('id', '');
    await user.group('1. pay').tick("The user's message");
    await save(user);
    expect((await stored()).nodes).toEqual([{ ...PAY, input: { id: '{input}' } }]);
  });

  test('a node stays where it was dragged', async () => {
    const { user, stored } = await editingFlow(PAY);
    const node = user.page.locator('[data-id=pay]');
    const place = () => node.evaluate(({ style }) => style.transform);
    await node.hover();
    const [before, box] = [await place(), await node.boundingBox()];
    await user.page.mouse.down();
    await user.page.mouse.move(box.x + box.width / 2, box.y + box.height / 2 + 80, { steps: 5 });
    await user.page.mouse.up();
    await save(user);
    const after = await place();
    expect([after, Object.keys((await stored()).layout)]).toEqual([
      expect.not.stringContaining(before),
      ['pay'],
    ]);
    await user.page.reload();
    expect(await place()).toBe(after);
  });

  test('a check can ask for success, and a pattern that could never match is refused beside its field', async () => {
    const scenarios = [{ name: 'one', steps: [{ say: 'Go.', expect: [{ called: 'refund' }] }] }];
    const { user, stored } = await editing('/evaluations/refunds', {
      evaluations: { refunds: { agent: 'support', scenarios } },
    });
    await user.follow('Scenarios');
    await user.named('button', 'one Go.').click();
    await user.choose('Which calls count', 'Only those that succeed');
    await user.fill('With this input', '{"idd": 7}');
    await user.press('Save');
    await user.group('Check 1').sees('No call could match this. There is no argument "idd".');
    await user.fill('With this input', '{"id": 7}');
    await save(user);
    expect((await stored()).scenarios[0].steps[0].expect).toEqual([
      { called: 'refund', ok: true, with: { id: 7 } },
    ]);
  });

  test("saving a chat as a scenario is no conflict with one's own unsaved edits", async () => {
    const scenarios = [{ name: 'one', steps: [{ say: 'Go.' }] }];
    const { user, stored } = await editing('/evaluations/refunds', {
      evaluations: { refunds: { agent: 'support', scenarios } },
    });
    await user.named('navigation', 'Sections').getByText('Settings').click();
    await user.fill('Budget', '5');
    await user.menu.follow('Chat');
    await user.fill('Message', 'Which order?');
    await user.press('Send');
    await user.press('Save as scenario');
    await user.dialog.fill('Name of the scenario', 'two');
    await user.dialog.press('Save');
    await user.dialog.follow('Open the evaluation');
    await user.sees('2 scenarios');
    await save(user);
    expect(await stored()).toMatchObject({ budget: 5, scenarios: [{ name: 'one' }, { name: 'two' }] });
  });
});
