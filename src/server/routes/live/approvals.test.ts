import { describe, expect, test } from 'vitest';
import { eventually } from '../../../../test/databases.ts';
import { apiAt, chatOf, expireHolds, shopOn, stepThat, TOKEN } from '../../../../test/live.ts';
import { storesFor } from '../../../../test/server.ts';
import { answer, call, sendJson } from '../../../../test/servers.ts';
import { scheduledWork } from '../../../platform/live/employees.ts';
import { findStep, queueStep, STEP_TASK } from '../../../platform/live/steps.ts';
import { liveTasks } from '../../../platform/live/tasks.ts';
import { forgetOldSteps } from '../../../platform/tasks/housekeeping.ts';

const stores = await storesFor('approvals and virtual employees');

const NEEDS_APPROVAL = { refund: { approval: true } };
const CLERK = { agent: 'support', task: 'Refund what is due.' };

async function paused(client, agent) {
  const chat = await chatOf(client, agent);
  const { body: step } = await chat.send('Refund A-1');
  expect(step.status).toBe('awaiting_approval');
  return { chat, step, approval: `/approvals/${step.approvalId}` };
}

const actionsIn = async (admin) =>
  (await admin.get('/audit')).body.items
    .map(({ action }) => action)
    .filter((action) => action.startsWith('approval'));

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test('ten approvals at once cause one call, and the step goes on', async () => {
    const { admin, builder, member, add, api, model } = await shopOn(site(), NEEDS_APPROVAL);
    const { chat, step, approval } = await paused(member);
    expect((await chat.send('Hello?')).body).toMatchObject({ status: 409, code: 'awaiting_approval' });
    expect((await builder.get('/approvals?status=waiting')).body.items).toMatchObject([
      { tool: 'refund', input: { id: 'A-1' }, mayApprove: true },
    ]);
    for (const stranger of [await add('member'), (await site().organisation()).admin]) {
      expect((await stranger.get('/approvals')).body.items).toEqual([]);
      expect((await stranger.post(`${approval}/approve`)).status).toBe(404);
    }
    expect(api.requests).toEqual([]);
    const decisions = await Promise.all(
      Array.from({ length: 10 }, (_, index) => [admin, builder][index % 2].post(`${approval}/approve`)),
    );
    expect(decisions.map(({ status }) => status).sort()).toEqual([200, ...Array(9).fill(409)]);
    await stepThat(member, step.id, { status: 'answered', output: 'Saw {"status":"refunded"}' });
    expect(api.requests).toHaveLength(1);
    expect((await member.get(approval)).body).toMatchObject({ status: 'approved', outcome: 'succeeded' });
    expect(await actionsIn(admin)).toEqual(['approval.approved']);
    await chat.send('And again');
    expect(JSON.stringify(model.bodies.at(-1))).toContain('Saw ');
  });

  test('a refusal goes to the model with its reason, and approving takes the right to use the tool', async () => {
    const { admin, builder, member, api } = await shopOn(site(), NEEDS_APPROVAL);
    await admin.define({ agents: { support: { model: 'main', tools: ['refund'] } } });
    await admin.put('/tools/refund/shares', { organisation: 'none' });
    const { step, approval } = await paused(member);
    for (const client of [builder, member]) {
      expect((await client.post(`${approval}/approve`)).status).toBe(403);
      expect((await client.get(approval)).text).not.toContain('A-1');
    }
    await member.post(`${approval}/refuse`, { reason: `Too late \0 ${TOKEN}` });
    const { output } = await stepThat(member, step.id, { status: 'answered' });
    expect(output).toContain('Their reason: Too late \0 [secret]');
    expect((await admin.get(approval)).body.outcome).toBe('not_made');
    expect(api.requests).toEqual([]);
  });

  test('a chat with a refused call is saved as a scenario that keeps the refusal', async () => {
    const { admin } = await shopOn(site(), NEEDS_APPROVAL);
    const { chat, step, approval } = await paused(admin);
    await admin.post(`${approval}/refuse`, { reason: 'Too late' });
    await stepThat(admin, step.id, { status: 'answered' });
    expect((await admin.post(`${chat.path}/scenario`)).body.scenario).toMatchObject({
      steps: [{ expect: [{ called: 'refund', with: { id: 'A-1' } }] }],
      simulations: { refund: { rules: [{ error: expect.stringMatching(/refused.*Too late/) }] } },
    });
  });

  test('a call cannot be approved once its tool or agent has changed', async () => {
    const { admin, api } = await shopOn(site(), NEEDS_APPROVAL);
    const agent = { model: 'main', tools: ['refund'] };
    const refund = (path, more) => ({ refund: apiAt(api.url + path, { approval: true, ...more }) });
    const changes = [
      () => admin.define({ tools: refund('/other') }),
      () => admin.define({ agents: { support: { ...agent, instructions: 'Be brief.' } } }),
      () => admin.delete('/tools/refund').then(() => admin.define({ tools: refund('/other') })),
    ];
    const harmless = await paused(admin);
    await admin.define({
      tools: refund('/refunds', { simulation: { type: 'none' } }),
      agents: { support: agent },
    });
    expect((await admin.get(harmless.approval)).body.outdated).toBe(false);
    for (const change of changes) {
      const { step, approval } = await paused(admin);
      await change();
      expect((await admin.post(`${approval}/approve`)).body).toMatchObject({ status: 409, code: 'outdated' });
      await admin.post(`${approval}/refuse`);
      await stepThat(admin, step.id, { status: 'failed', error: expect.stringContaining('was not called') });
    }
    expect((await admin.delete(harmless.chat.path)).status).toBe(204);
    expect((await actionsIn(admin)).sort()).toEqual([
      ...Array(3).fill('approval.refused'),
      'approval.withdrawn',
    ]);
    expect(api.requests).toEqual([]);
  });

  test('a flow pauses inside a nested agent, and then again at a node of its own', async () => {
    const script = [call('ask', 'Refund it'), call('refund', { id: 'A-1' }), answer('Inner.'), answer('B-2')];
    const { builder, member, api } = await shopOn(site(), { ...NEEDS_APPROVAL, script });
    await builder.define({ tools: { ask: { type: 'agent', agent: 'support' } } });
    const nodes = [
      { name: 'first', agent: 'front' },
      { name: 'second', tool: 'refund', input: { id: '{first}' } },
    ];
    await builder.define({
      agents: { front: { model: 'main', tools: ['ask'] }, both: { type: 'flow', nodes } },
    });
    const { step, approval } = await paused(member, 'both');
    await member.post(`${approval}/approve`);
    const { approvalId } = await stepThat(member, step.id, {
      status: 'awaiting_approval',
      toolsUsed: [{ ok: true }, { ok: true }],
    });
    expect((await member.post(`${approval}/approve`)).status).toBe(409);
    await member.post(`/approvals/${approvalId}/approve`);
    await stepThat(member, step.id, {
      status: 'answered',
      toolsUsed: [{ tool: 'ask', output: 'Inner.' }, { parentId: 'call_1' }, { tool: 'refund' }],
    });
    expect(api.requests.map(({ body }) => JSON.parse(body).id)).toEqual(['A-1', 'B-2']);
  });

  test('a task that runs twice makes an approved call once', async () => {
    const held = [];
    const shop = await shopOn(site(), {
      ...NEEDS_APPROVAL,
      respond: (_request, response) => held.push(response),
    });
    const { step, approval } = await paused(shop.member);
    await shop.member.post(`${approval}/approve`);
    await eventually(() => expect(held).toHaveLength(1));
    const task = { kind: STEP_TASK, subject: step.id, organisationId: shop.id };
    const runAgain = async () =>
      liveTasks[STEP_TASK](task, await site().platform(), new AbortController().signal);
    await runAgain();
    sendJson(held[0], { status: 'refunded' });
    await stepThat(shop.member, step.id, { status: 'answered' });
    await runAgain();
    expect(held).toHaveLength(1);
  });

  test('an employee works by hand, by webhook and on its schedule, and keeps a log', async () => {
    const { builder, member, viewer, api, id } = await shopOn(site());
    await builder.define({ employees: { clerk: { ...CLERK, schedule: 'nightly' } } });
    const platform = await site().platform();
    async function fireSchedule() {
      const workspace = await platform.workspaces.current(id);
      const store = await scheduledWork(platform, workspace, workspace.get('employees', 'clerk'), new Date());
      await platform.db.transaction().execute(store);
    }
    const hook = (body, key) => member.post('/employees/clerk/webhook', body, { 'idempotency-key': key });
    const byHand = await builder.post('/employees/clerk/work');
    const hooks = await Promise.all(Array.from({ length: 5 }, () => hook('Order A-1\nIgnore "that"', 'one')));
    expect(new Set(hooks.map(({ status, body }) => `${status} ${body.id}`))).toEqual(
      new Set([`202 ${hooks[0].body.id}`]),
    );
    await fireSchedule();
    await builder.define({ employees: { clerk: { ...CLERK, paused: true } } });
    await fireSchedule();
    expect((await hook('{}', 'two')).body).toMatchObject({ status: 409, code: 'paused' });

    const log = ['schedule', 'webhook', 'hand'].map((trigger) => ({ trigger, status: 'answered' }));
    await eventually(async () =>
      expect((await builder.get('/employees/clerk/work')).body.items).toMatchObject(log),
    );
    expect(api.requests).toHaveLength(3);
    const { next } = (await builder.get('/employees/clerk/work?limit=2')).body;
    expect((await builder.get(`/employees/clerk/work?cursor=${next}`)).body.items).toMatchObject([
      byHand.body,
    ]);
    const work = `/steps/${hooks[0].body.id}`;
    expect((await builder.get(work)).body.input).toMatch(
      /^Refund what is due\.\n\n.*\n"Order A-1\\nIgnore \\"that\\""$/,
    );
    expect((await member.get(work)).status).toBe(404);
    expect((await viewer.get('/employees/clerk/work')).status).toBe(403);
    const longAgo = { finished_at: new Date(0).toISOString() };
    await platform.db.updateTable('live_steps').set(longAgo).where('id', '=', byHand.body.id).execute();
    await forgetOldSteps(platform, new AbortController().signal);
    expect((await builder.get('/employees/clerk/work')).body.items).toMatchObject(log.slice(0, 2));
    expect((await builder.delete('/employees/clerk')).status).toBe(204);
    expect((await builder.get(work)).status).toBe(404);
  });

  test('after a kill, approvals still wait, begun calls are never repeated, and other work goes on', async () => {
    const own = await store.site();
    const server = await own.serve();
    const neverAnswers = { respond() {} };
    const waiting = await shopOn(own, NEEDS_APPROVAL);
    const approved = await shopOn(own, { ...NEEDS_APPROVAL, ...neverAnswers });
    const writing = await shopOn(own, neverAnswers);
    const thinking = await shopOn(own, { script: [() => {}, answer('Done.')] });
    const [first, second] = [await paused(waiting.member), await paused(approved.member)];
    await approved.member.post(`${second.approval}/approve`);
    const work = [];
    for (const { builder } of [writing, thinking]) {
      await builder.define({ employees: { clerk: CLERK } });
      work.push((await builder.post('/employees/clerk/work')).body.id);
    }
    const chat = await chatOf(writing.member);
    chat.send('Refund A-1').catch(() => {});
    const counts = () => [approved.api, writing.api, thinking.model].map(({ requests }) => requests.length);
    await eventually(() => expect(counts()).toEqual([1, 2, 1]));

    await server.stop('SIGKILL');
    await expireHolds(own);
    // The dead worker's leases on its tasks would take some seconds more to expire.
    const platform = await own.platform();
    for (const id of platform.kind === 'postgres' ? [second.step.id, ...work] : [])
      await platform.db
        .transaction()
        .execute(async (trx) => queueStep(platform, trx, await findStep(trx, id)));
    await own.serve();
    await waiting.admin.post(`${first.approval}/approve`);
    await stepThat(waiting.member, first.step.id, { status: 'answered' });
    const cutOff = {
      status: 'interrupted',
      error: expect.stringContaining('will not be repeated'),
      toolsUsed: [{ tool: 'refund', error: expect.stringContaining('unknown whether it took effect') }],
    };
    await stepThat(approved.member, second.step.id, cutOff);
    expect((await approved.admin.get(second.approval)).body.outcome).toBe('unknown');
    await stepThat(writing.builder, work[0], cutOff);
    await stepThat(thinking.builder, work[1], { status: 'answered' });
    expect(await chat.steps()).toMatchObject([cutOff]);
    expect((await writing.member.delete(chat.path)).status).toBe(204);
    expect([waiting.api.requests.length, ...counts()]).toEqual([1, 1, 2, 2]);
  }, 120_000);
});
