import { describe, expect, test } from 'vitest';
import { cookieIn, PASSWORD, personIn, someEmail, tokenIn, withCookie } from '../../../../test/people.ts';
import { storesFor } from '../../../../test/server.ts';
import { clearExpired } from '../../../platform/tasks/housekeeping.ts';

const stores = await storesFor('signing in');

const PAST = '2020-01-01T00:00:00.000Z';
const ANOTHER = 'another good password';
const refused = (status, field) => ({ status, body: { status, errors: [{ field }] } });
const statuses = (answers) => answers.map(({ status }) => status).sort();
const from = (address) => ({ 'x-forwarded-for': address });

describe.each(stores)('$name', (store) => {
  const site = store.shared(['--trust-proxy']);
  const auth = (route, body, headers) => site().nobody.post(`/api/auth/${route}`, body, headers);
  const signIn = (email, password, headers) => auth('sign-in', { email, password }, headers);

  test('a cookie works only beside the name or id of an organisation that one is in, until signing out', async () => {
    const [own, other] = [await site().organisation(`Compañía ${someEmail()}`), await site().organisation()];
    const { email } = await personIn(site(), own, 'builder');
    const answer = await signIn(` ${email.toUpperCase()}`, PASSWORD);
    expect(answer.body).toMatchObject({
      person: { email },
      organisations: [{ id: own.id, role: 'builder' }],
    });
    expect(answer.headers.get('set-cookie')).toMatch(/; HttpOnly; SameSite=Lax$/);
    const as = (organisation) => withCookie(site(), cookieIn(answer), organisation);
    for (const name of [own.id, own.name, Buffer.from(own.name).toString('latin1')])
      expect((await as(name).get('/me')).body).toMatchObject({ email, kind: 'person', role: 'builder' });
    expect(await as().get('/me')).toMatchObject(refused(401, 'Ensayo-Organisation'));
    for (const name of [other.id, other.name, 'nowhere'])
      expect((await as(name).get('/me')).status).toBe(404);
    expect((await as().get('/api/auth/session')).body).toEqual(answer.body);

    const out = await as().post('/api/auth/sign-out');
    expect(out.status).toBe(204);
    expect(out.headers.get('set-cookie')).toMatch(/session_token=; Max-Age=0/);
    expect((await as(own.id).get('/me')).status).toBe(401);
    expect((await as().get('/api/auth/session')).status).toBe(401);
  });

  test('a wrong address and a wrong password get one answer, and nobody can sign up', async () => {
    const { email } = await personIn(site(), await site().organisation(), 'member');
    const [wrong, unknown] = [await signIn(email, ANOTHER), await signIn(someEmail(), ANOTHER)];
    expect(wrong).toMatchObject(refused(401, 'password'));
    expect(unknown.text).toBe(wrong.text);
    expect(await signIn(email, 'x'.repeat(129))).toMatchObject(refused(422, 'password'));
    expect(await signIn('a\0@example.com', ANOTHER)).toMatchObject(refused(422, 'email'));
    expect((await auth('sign-up/email', { email: someEmail(), password: PASSWORD, name: 'A' })).status).toBe(
      401,
    );
  });

  test('another site can neither sign a person in nor sign them out', async () => {
    const person = await personIn(site(), await site().organisation(), 'member');
    for (const headers of [
      { origin: 'https://other.example' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      expect(await person.post('/api/auth/sign-out', {}, headers)).toMatchObject(refused(403, 'Origin'));
      expect((await signIn(person.email, PASSWORD, headers)).status).toBe(403);
    }
    expect((await person.get('/api/auth/session', undefined, { origin: site().url })).status).toBe(200);
  });

  test('changing a password needs the present one, and ends the other sessions', async () => {
    const person = await personIn(site(), await site().organisation(), 'member');
    const elsewhere = withCookie(site(), cookieIn(await signIn(person.email, PASSWORD)));
    const change = (password) => person.post('/api/auth/change-password', { password, newPassword: ANOTHER });
    expect(await change('not the password')).toMatchObject(refused(403, 'password'));
    expect((await elsewhere.get('/api/auth/session')).status).toBe(200);
    const here = withCookie(site(), cookieIn(await change(PASSWORD)));
    expect((await here.get('/api/auth/session')).status).toBe(200);
    expect((await elsewhere.get('/api/auth/session')).status).toBe(401);
    expect((await signIn(person.email, PASSWORD)).status).toBe(401);
    expect((await signIn(person.email, ANOTHER)).status).toBe(200);
  });

  test('of many guesses at once only ten are checked, others can still sign in, and a reset lifts the limit', async () => {
    const person = await personIn(site(), await site().organisation(), 'member');
    const guesser = from('203.0.113.7');
    const guesses = await Promise.all(
      Array.from({ length: 14 }, () => signIn(person.email, ANOTHER, guesser)),
    );
    expect(statuses(guesses)).toEqual([...Array(10).fill(401), ...Array(4).fill(429)]);
    const right = await signIn(person.email, PASSWORD, guesser);
    expect(right.status).toBe(429);
    expect(Number(right.headers.get('retry-after'))).toBeGreaterThan(0);
    expect((await signIn(person.email, PASSWORD, from('203.0.113.8'))).status).toBe(200);

    const { stdout } = await site().run(['admin', 'reset-password', '--email', person.email]);
    expect(stdout).toContain(`${site().url}/reset-password#`);
    const reset = () => auth('reset-password', { token: tokenIn(stdout), password: ANOTHER });
    expect(statuses(await Promise.all([reset(), reset()]))).toEqual([200, 404]);
    expect((await person.get('/me')).status).toBe(401);
    expect((await signIn(person.email, ANOTHER, guesser)).status).toBe(200);
  });

  test('guesses at one account are limited whatever their address, until the limit expires', async () => {
    const [email, { db }] = [someEmail(), await site().platform()];
    await db.deleteFrom('guesses').execute();
    await signIn(email, ANOTHER, from('203.0.113.20'));
    await db.updateTable('guesses').set({ count: 50 }).execute();
    expect((await signIn(email, ANOTHER, from('203.0.113.21'))).status).toBe(429);
    await db.updateTable('guesses').set({ expires_at: PAST }).execute();
    expect((await signIn(email, ANOTHER, from('203.0.113.21'))).status).toBe(401);
  });

  test('wrong links are limited for each address', async () => {
    const guess = (address) => auth('link', { token: 'wrong' }, from(address));
    const guesses = await Promise.all(Array.from({ length: 101 }, () => guess('203.0.113.9')));
    expect(statuses(guesses)).toEqual([...Array(100).fill(404), 429]);
    expect((await guess('203.0.113.10')).status).toBe(404);
  });

  test('a session is renewed by asking for it; what has expired is refused, and then cleared', async () => {
    const [organisation, platform] = [await site().organisation(), await site().platform()];
    const { db } = platform;
    const person = await personIn(site(), organisation, 'member');
    const invited = await organisation.admin.post('/invitations', { email: someEmail(), role: 'member' });
    const soon = new Date(Date.now() + 3_600_000).toISOString();
    await db.updateTable('sessions').set({ expiresAt: soon }).execute();
    expect(cookieIn(await person.get('/api/auth/session'))).toBe(person.cookie);
    expect(await db.selectFrom('sessions').selectAll().where('expiresAt', '>', soon).execute()).toHaveLength(
      1,
    );
    await clearExpired(platform);
    expect((await person.get('/me')).status).toBe(200);

    await db.updateTable('sessions').set({ expiresAt: PAST }).execute();
    await db.updateTable('links').set({ expires_at: PAST }).execute();
    expect((await person.get('/me')).status).toBe(401);
    expect((await auth('link', { token: tokenIn(invited.body.link) })).status).toBe(404);
    await db.updateTable('guesses').set({ expires_at: PAST }).execute();
    await clearExpired(platform);
    for (const table of ['sessions', 'links', 'guesses'])
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  });
});
