import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import writeXlsx from 'write-excel-file/node';
import { appFor } from '../../test/app.ts';
import { PASSWORD, setupLinkOf } from '../../test/people.ts';
import { answer, call, httpServer, lastMessage, modelServer } from '../../test/servers.ts';
import { crmDocument } from '../../test/showroom.ts';

const app = await appFor('the whole job');

const LABEL = 'Simulated version: the real tool was not called';

/** The light one forgets to call the tool for every other person. */
function script(body) {
  const said = lastMessage(body);
  const [email, number] = /person(\d+)@example\.com/.exec(said) ?? [];
  if (!email || said.startsWith('<observation>')) return answer(said.includes('OK') ? 'OK' : 'Added.');
  return body.model === 'light' && number % 2 ? answer('Sure.') : call('crm_createContact', { email });
}

async function downloaded({ page, press }, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(button)]);
  return readFileSync(await file.path(), 'utf8');
}

test.skipIf(app.isMissing)("from an empty store to a trial's verdict, by clicks alone", async () => {
  const site = await app.store.site();
  const [crm, model] = [await httpServer(), await modelServer(script)];
  const user = await app.open(setupLinkOf(await site.serve()));
  const { dialog, menu } = user;

  await user.fill('Your name', 'Owner');
  await user.fill('Email address', 'owner@example.com');
  await user.field('Password').fill('short');
  await user.fill('Organisation', 'The shop');
  await user.press('Continue');
  await user.sees('Use at least 10 characters.');
  await user.field('Password').fill(PASSWORD);
  await user.press('Continue');
  await user.at('The shop');

  await user.page.getByRole('link', { name: /Add a model/ }).click();
  for (const name of ['main', 'light']) {
    await user.fill('Name', name);
    await user.choose('Provider', 'An OpenAI-compatible server');
    await user.fill('Address', model.baseUrl);
    await user.fill('Model ID', name);
    await user.press('Test connection');
    await user.sees('It works.');
    await user.press('Save');
    await user.at(name);
    await menu.follow('Engine room');
    await user.follow(name === 'main' ? 'Add a model' : 'Add a connector');
  }

  await user.fill('Name', 'crm');
  await user.upload('Upload a file', 'crm.json', crmDocument(crm.url));
  await user.named('option', 'crm.json').waitFor({ state: 'attached' });
  await user.press('Save');
  const action = user.card('Simulated versions').group('crm_createContact');
  await action.pick('Fixed response');
  await action.pick('JSON');
  await action.fill('Response', '{"id": 7');
  await action.sees('A closing brace is missing.');
  await action.fill('Response', '{"id": 7}');
  await action.sees('8 B of 64 KiB');
  await user.press('Save simulated versions');
  await user.card('Simulated versions').sees(/^Saved$/);

  await menu.follow('Agents and flows');
  await user.follow('New agent');
  await user.fill('Name', 'clerk');
  await user.choose('Model', 'main');
  await user.tick('crm');
  await user.press('Save');
  await user.at('clerk');

  await menu.follow('Evaluations');
  await user.follow('New evaluation');
  await user.fill('Name', 'contacts');
  await user.choose('Agent', 'clerk');
  await user.press('Import a spreadsheet');
  const people = Array.from({ length: 20 }, (_, index) => [
    `person ${index}`,
    `Add person${index}@example.com`,
    'crm_createContact',
  ]);
  const rows = [['My tests'], ['Name', 'What they write', 'Called'], ...people];
  await user.upload(
    'Choose a file',
    'tests.xlsx',
    await writeXlsx(rows.map((row) => row.map((value) => ({ value })))).toBuffer(),
  );
  await dialog.sees('Choose its meaning');
  await dialog.choose('What they write', 'The user says');
  await dialog.press('Import 20 scenarios');
  await user.press('Save');

  await user.press('Run');
  await dialog.row('crm_createContact').sees('Simulated');
  await dialog
    .row('crm_listContacts')
    .sees(/its source says that it is read-only, which nobody has confirmed/);
  await dialog.press('Start');
  await user.sees('20 of 20 attempts passed');
  await user.sees('Tools used');
  await user.sees(LABEL);

  await user.follow('Evaluation');
  await user.at('Pass rate over time');
  await user.press('Start a trial');
  await dialog.choose('Candidate', 'light');
  await dialog.press('Start');
  await user.at('Worse');
  await user.card('Where they differ').sees('no tool was called');
  await user.card('Where they differ').sees(LABEL);
  expect(crm.requests).toEqual([]);

  await menu.follow('Chat');
  await user.sees('The real tools run here.');
  await user.fill('Message', 'Add person99@example.com');
  await user.press('Send');
  await user.sees('Added.');
  await user.sees('Real call');
  expect(crm.requests).toMatchObject([
    { method: 'POST', url: '/contacts', body: '{"email":"person99@example.com"}' },
  ]);

  await user.press('Save as scenario');
  await dialog.fill('Name of the scenario', 'from the chat');
  await dialog.press('Save');
  await dialog.follow('Open the evaluation');
  await user.sees('21 scenarios');
});

test.skipIf(app.isMissing)(
  'the first admin joins what the operator made, invites a person, and adds the example',
  async () => {
    const site = await app.store.site();
    const link = setupLinkOf(await site.serve());
    await site.organisation('default');
    const admin = await app.open(link);
    await admin.sees('This one exists already.');
    await admin.fill('Your name', 'Owner ');
    await admin.fill('Email address', 'owner@example.com');
    await admin.field('Password').fill(PASSWORD);
    await admin.press('Continue');
    await admin.press('Add the example shop');
    await admin.press('Run');
    await admin.dialog.press('Start');
    await admin.sees('5 of 5 attempts passed');
    await admin.sees('Scripted model');
    await admin.press('Export');
    expect(await downloaded(admin, 'Spreadsheet (CSV)')).toContain(LABEL);
    await admin.go('/settings?tab=export');
    expect(await downloaded(admin, 'ensayo.yaml')).toContain('shop-example:');

    await admin.go('/settings?tab=members');
    await admin.press('Invite someone');
    await admin.dialog.fill('Email address', 'reader@example.com');
    await admin.dialog.choose('Role', 'Viewer');
    await admin.dialog.press('Make the invitation');
    const viewer = await app.open(await admin.dialog.field('Link').inputValue());
    await viewer.at('Join default');
    await viewer.fill('Your name', 'Reader');
    await viewer.field('Password').fill(PASSWORD);
    await viewer.press('Continue');
    await viewer.follow('shop-example');
    await viewer.sees(LABEL);
    await viewer.sees('Your role does not show answers.');
    expect(await viewer.page.getByText(/is refunded|"refunded"/).count()).toBe(0);

    await viewer.page.goto(link);
    await viewer.sees('This link has been used');
  },
);
