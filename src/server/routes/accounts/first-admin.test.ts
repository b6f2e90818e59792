import { describe, expect, test } from 'vitest';
import { cookieIn, PASSWORD, setupLinkOf, someEmail, tokenIn } from '../../../../test/people.ts';
import { clientOf, storesFor } from '../../../../test/server.ts';

const stores = await storesFor('the first admin');

const setUp = (server, more) =>
  clientOf(server.url).post('/api/auth/setup', {
    token: tokenIn(setupLinkOf(server)),
    name: 'Ana',
    email: someEmail(),
    password: PASSWORD,
    ...more,
  });

describe.each(stores)('$name', (store) => {
  test('links used at once make one admin, whose session every server knows', async () => {
    const site = await store.site();
    const serve = () => site.serve(['--no-worker']);
    const first = await serve();
    const second = site.place.kind === 'postgres' ? await serve() : first;
    const answers = await Promise.all(
      [first, second, first, second].map((server, index) => setUp(server, { organisation: `Team ${index}` })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 404, 404, 404]);
    const { db } = await site.platform();
    expect(await db.selectFrom('organisations').selectAll().execute()).toHaveLength(1);
    const cookie = cookieIn(answers.find(({ status }) => status === 200));
    for (const { url } of [first, second]) {
      const { body } = await clientOf(url, { cookie }).get('/api/auth/session');
      expect(body.organisations).toMatchObject([{ role: 'admin' }]);
    }
  });
});

test("the operator's invitation makes its organisation and ends the set-up; over https the cookie is Secure", async () => {
  const site = await stores[0].site();
  const server = await site.serve(['--url', 'https://ensayo.example']);
  const invited = await site.run([
    'admin',
    'invite',
    '--org',
    'Sales',
    '--role',
    'admin',
    '--email',
    'a@b.example',
  ]);
  expect(invited.stdout).toMatch(/^https:\/\/ensayo.example\/invitation#\S+\n$/);
  const given = { token: tokenIn(invited.stdout), name: 'Ana', password: PASSWORD };
  const accepted = await site.nobody.post('/api/auth/invitation', given);
  expect(accepted.body.organisations).toMatchObject([{ name: 'Sales', role: 'admin' }]);
  expect(accepted.headers.get('set-cookie')).toMatch(/; Secure/);
  expect((await site.nobody.get('/api/auth/session', undefined, { cookie: cookieIn(accepted) })).status).toBe(
    200,
  );
  expect((await setUp(server)).status).toBe(404);
  await server.stop();
  const again = await site.start(['serve', '--port', '0', '--json'], /\n}\n/);
  expect(Object.keys(JSON.parse(again.stdout))).not.toContain('setupLink');
});
