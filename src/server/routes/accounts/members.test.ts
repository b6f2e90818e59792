import { describe, expect, test } from 'vitest';
import { PASSWORD, personIn, someEmail, tokenIn } from '../../../../test/people.ts';
import { clientOf, storesFor } from '../../../../test/server.ts';

const stores = await storesFor('members, invitations and keys');

const refused = (status, field) => ({ status, body: { status, errors: [{ field }] } });
const statuses = (answers) => answers.map(({ status }) => status).sort();

describe.each(stores)('$name', (store) => {
  const site = store.shared();
  const withKey = (key) => clientOf(site().url, { authorization: `Bearer ${key}` });
  const accept = ({ link }, given, client = site().nobody) =>
    client.post('/api/auth/invitation', { token: tokenIn(link), ...given });
  const invite = async (admin, email = someEmail(), role = 'builder') =>
    (await admin.post('/invitations', { email, role })).body;
  const NEW = { name: 'Ana', password: PASSWORD };

  test('an invitation works once, and neither it nor a password nor a key is stored or logged', async () => {
    const { admin, name, id } = await site().organisation();
    const invitation = await invite(admin);
    const token = tokenIn(invitation.link);
    const { db } = await site().platform();
    const rowsOf = (table) => db.selectFrom(table).selectAll().execute();
    const stored = await rowsOf('links');
    expect((await site().nobody.post('/api/auth/link', { token })).body).toEqual({
      kind: 'invitation',
      email: invitation.email,
      organisation: name,
      role: 'builder',
      hasAccount: false,
    });
    expect(await accept(invitation, { ...NEW, password: 'short' })).toMatchObject(refused(422, 'password'));
    expect(await accept(invitation, { password: PASSWORD })).toMatchObject(refused(422, 'name'));
    expect((await site().nobody.post('/api/auth/reset-password', { token, password: PASSWORD })).status).toBe(
      404,
    );
    const both = await Promise.all([accept(invitation, NEW), accept(invitation, NEW)]);
    expect(statuses(both)).toEqual([200, 404]);
    expect(both.find(({ status }) => status === 200).body.organisations).toMatchObject([
      { id, role: 'builder' },
    ]);
    expect(await admin.post('/invitations', { email: invitation.email, role: 'admin' })).toMatchObject(
      refused(409, 'email'),
    );
    for (const table of ['credentials', 'api_keys', 'audit', 'guesses']) stored.push(await rowsOf(table));
    for (const secret of [token, PASSWORD, admin.key])
      expect(JSON.stringify(stored) + site().server.stderr).not.toContain(secret);
  });

  test('an admin cannot take over an account by inviting its address: that needs its password or cookie', async () => {
    const [home, second, third] = await Promise.all([1, 2, 3].map(() => site().organisation()));
    const [person, stranger] = [
      await personIn(site(), home, 'admin'),
      await personIn(site(), second, 'admin'),
    ];
    const invitation = await invite(second.admin, person.email);
    expect((await accept(invitation, { name: 'Mal', password: 'a password of mine' })).status).toBe(401);
    expect((await accept(invitation, {}, stranger)).status).toBe(401);
    expect((await accept(invitation, { password: PASSWORD })).status).toBe(200);
    const joined = await accept(await invite(third.admin, person.email, 'viewer'), {}, person);
    expect(joined.body.organisations.map(({ role }) => role)).toEqual(['admin', 'builder', 'viewer']);
  });

  test('an invitation ends when it is revoked or replaced, or its maker stops being an admin', async () => {
    const [{ admin, add }, other] = [await site().organisation(), await site().organisation()];
    const [demoted, removed] = [await add('admin'), await add('admin')];
    const ended = [await invite(admin), await invite(admin), await invite(demoted), await invite(removed)];
    expect((await other.admin.delete(`/invitations/${ended[0].id}`)).status).toBe(404);
    expect((await admin.delete(`/invitations/${ended[0].id}`)).status).toBe(204);
    const kept = await invite(admin, ended[1].email, 'viewer');
    await admin.put(`/members/${demoted.memberId}`, { role: 'builder' });
    await admin.delete(`/members/${removed.memberId}`);
    for (const invitation of ended) expect((await accept(invitation, NEW)).status).toBe(404);
    const listed = await admin.get('/invitations');
    expect(listed.body.items).toMatchObject([{ id: kept.id, role: 'viewer', invitedBy: 'The admin' }]);
    expect(listed.text).not.toContain(tokenIn(kept.link));
  });

  test('a change of role holds at the next request, and leaving ends the keys of whoever left', async () => {
    const [organisation, other] = [await site().organisation(), await site().organisation()];
    const { admin, builder, viewer, member } = organisation;
    const person = await personIn(site(), organisation, 'builder');
    const own = withKey((await person.post('/me/keys', { name: 'Laptop' })).body.key);
    expect((await builder.get('/members')).text).toContain(person.email);
    expect((await viewer.get('/members')).body.items.at(-1)).toMatchObject({ kind: 'person', email: null });
    expect((await member.get('/members')).status).toBe(403);
    expect((await other.admin.put(`/members/${person.memberId}`, { role: 'member' })).status).toBe(404);
    expect((await other.admin.delete(`/members/${person.memberId}`)).status).toBe(404);
    await admin.put(`/members/${person.memberId}`, { role: 'member' });
    for (const client of [person, own])
      expect((await client.get('/me')).body).toMatchObject({
        role: 'member',
        permissions: ['belong', 'use'],
      });

    expect((await own.post('/me/keys', { name: 'Another' })).status).toBe(403);
    expect((await admin.post(`/service-accounts/${person.memberId}/keys`, { name: 'Mine' })).status).toBe(
      409,
    );
    expect((await person.delete('/me')).status).toBe(204);
    expect([(await own.get('/me')).status, (await person.get('/me')).status]).toEqual([401, 404]);
  });

  test('the last admin stays, even when two step down at once', async () => {
    const { admin, add } = await site().organisation();
    const stepDown = (client) => client.put(`/members/${client.memberId}`, { role: 'viewer' });
    const key = (await admin.get('/keys')).body.items.find(({ memberId }) => memberId === admin.memberId);
    await admin.post('/service-accounts', {
      name: 'Brief',
      role: 'admin',
      expiresAt: '2999-01-01T00:00:00Z',
    });
    expect((await stepDown(admin)).status).toBe(409);
    expect((await admin.delete(`/members/${admin.memberId}`)).status).toBe(409);
    expect((await admin.delete(`/keys/${key.id}`)).status).toBe(409);
    const admins = [admin, await add('admin'), await add('admin')];
    expect(statuses(await Promise.all(admins.map(stepDown)))).toEqual([200, 200, 409]);
  });

  test('a key is shown once, expires, and is revoked without its account', async () => {
    const [{ admin, builder }, other] = [await site().organisation(), await site().organisation()];
    const make = (expiresAt) => admin.post('/service-accounts', { name: 'CI', role: 'builder', expiresAt });
    for (const time of ['tomorrow', '2020-01-01T00:00:00Z'])
      expect(await make(time)).toMatchObject(refused(422, 'expiresAt'));
    const first = (await make('2999-01-01T02:00:00+02:00')).body;
    const second = (await admin.post(`/service-accounts/${first.memberId}/keys`, { name: 'Next' })).body;
    const listed = await withKey(first.key).get('/keys');
    expect(listed.body.items).toMatchObject([{ expiresAt: '2999-01-01T00:00:00.000Z' }, { name: 'Next' }]);
    expect(listed.text).not.toContain(first.key);

    const { db } = await site().platform();
    await db.updateTable('api_keys').set({ expires_at: '2020' }).where('id', '=', first.id).execute();
    expect((await withKey(first.key).get('/me')).status).toBe(401);
    for (const client of [builder, other.admin])
      expect((await client.delete(`/keys/${second.id}`)).status).toBe(404);
    expect((await admin.delete(`/keys/${second.id}`)).status).toBe(204);
    expect((await withKey(second.key).get('/me')).status).toBe(401);
    expect((await admin.get('/members')).body.items.at(-1)).toMatchObject({
      id: first.memberId,
      kind: 'service',
    });
  });

  test('the audit log is for admins: newest first, paged and filtered', async () => {
    const [{ admin, builder }, other] = [await site().organisation(), await site().organisation()];
    const subject = `members/${builder.memberId}`;
    expect((await builder.get('/audit')).status).toBe(403);
    await admin.put(`/${subject}`, { role: 'viewer' });
    await admin.delete(`/${subject}`);
    const first = (await admin.get(`/audit?subject=${subject}&limit=2`)).body;
    expect(first.items).toMatchObject([
      { action: 'member.removed', actor: { id: admin.memberId, name: 'The admin' } },
      { action: 'member.changed', details: { from: 'builder', to: 'viewer' } },
    ]);
    expect((await admin.get(`/audit?subject=${subject}&cursor=${first.next}`)).body).toMatchObject({
      items: [{ action: 'member.added', actor: { id: null } }],
      next: null,
    });
    expect((await admin.get('/audit?action=key.revoked')).body.items).toMatchObject([
      { details: { member: builder.memberId } },
    ]);
    expect((await other.admin.get(`/audit?subject=${subject}`)).body.items).toEqual([]);
  });
});
