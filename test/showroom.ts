/** An organisation with something on every screen of the app. */
import { xmlCall } from './agents.ts';
import { personIn } from './people.ts';
import { reaching } from './server-runs.ts';

const CONTACT = { type: 'object', properties: { email: { type: 'string' } }, required: ['email'] };

export const crmDocument = (url) =>
  JSON.stringify({
    openapi: '3.1.0',
    info: { title: 'CRM', version: '1' },
    servers: [{ url }],
    paths: {
      '/contacts': {
        get: { operationId: 'listContacts', summary: 'List the contacts.' },
        post: {
          operationId: 'createContact',
          summary: 'Add a contact.',
          requestBody: { required: true, content: { 'application/json': { schema: CONTACT } } },
        },
      },
    },
  });

export async function showroom(site, language = 'en') {
  const organisation = await site.organisation();
  const person = await personIn(site, organisation, 'admin');
  await person.post('/examples/shop', { language });
  await person.put('/files/crm.json', crmDocument('https://crm.example'));
  const thinker = [`The customer wants a refund. ${xmlCall('shop_refund', { id: 'A-118' })}`, 'Done.'];
  await person.define({
    models: {
      hosted: { provider: 'openai', model: 'small', apiKey: 'sk-0123456789' },
      thinker: { provider: 'scripted', replies: thinker },
    },
    tools: {
      ship: { type: 'http', method: 'POST', url: 'https://shop.example/ship', description: 'Ship an order.' },
    },
    connectors: {
      crm: {
        type: 'openapi',
        spec: 'upload:crm.json',
        actions: { createContact: { simulation: { type: 'fixed', json: { id: 7 } } } },
      },
    },
    agents: {
      clerk: { model: 'thinker', tools: ['shop_refund', 'crm'] },
      triage: {
        type: 'flow',
        nodes: [
          { name: 'reply', agent: 'shop-assistant' },
          { name: 'contact', tool: 'crm_createContact', input: { email: '{reply}' } },
        ],
      },
    },
    employees: {
      'night-shift': { agent: 'shop-assistant', task: 'What is in order A-121?', schedule: 'nightly' },
    },
  });

  async function finished(kind, body) {
    const path = `/${kind}/${(await person.post(`/evaluations/shop-example/${kind}`, body)).body.id}`;
    await reaching(person, path);
    return path;
  }
  const trial = await finished('trials', { model: 'shop-scripted-light' });
  await finished('runs');
  const { body: assistant } = await person.get('/agents/shop-assistant');
  await person.put('/agents/shop-assistant', { ...assistant, model: 'shop-scripted-light' });
  const run = await finished('runs');

  const { id: conversation } = (await person.post('/conversations', { agent: 'shop-assistant' })).body;
  for (const input of ['What is in order A-121?', 'Please refund order A-118.'])
    await person.post(`/conversations/${conversation}/messages`, { input });
  const { id: work } = (await person.post('/employees/night-shift/work')).body;
  await reaching(person, `/steps/${work}`, { status: 'answered' });
  await person.post('/invitations', { email: 'new@example.com', role: 'viewer' });
  const { body: listing } = await person.put('/connectors/crm/publication', { description: 'Our contacts.' });
  return { organisation, person, run, trial, conversation, work, listing: listing.id };
}
