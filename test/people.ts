/** People who sign in to a test's server, each with the cookie that a browser would keep. */
import { clientOf } from './server.ts';

export const PASSWORD = 'correct horse battery';

export const tokenIn = (link) => link.trim().split('#')[1];
export const setupLinkOf = (server) => /open (\S+)/.exec(server.stdout)?.[1];
export const someEmail = () => `${crypto.randomUUID().slice(0, 8)}@example.com`;

export const cookieIn = ({ headers }) =>
  headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');

export const withCookie = (site, cookie, organisation) =>
  clientOf(() => site.url, { cookie, ...(organisation && { 'ensayo-organisation': organisation }) });

/** Invites a new person, who accepts. Gives their client. */
export async function personIn(site, organisation, role, email = someEmail()) {
  const { link } = (await organisation.admin.post('/invitations', { email, role })).body;
  const accepted = await site.nobody.post('/api/auth/invitation', {
    token: tokenIn(link),
    name: `A ${role}`,
    password: PASSWORD,
  });
  if (accepted.status !== 200) throw new Error(accepted.text);
  const cookie = cookieIn(accepted);
  const { memberId } = accepted.body.organisations.find(({ id }) => id === organisation.id);
  return { ...withCookie(site, cookie, organisation.name), email, cookie, memberId };
}
