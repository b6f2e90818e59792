import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../test/databases.ts';
import { PASSWORD, personIn } from '../../test/people.ts';
import { clientOf, Site, storesFor } from '../../test/server.ts';
import { clientAddress } from './client-address.ts';

const [embedded, postgres] = await storesFor("the server's limits");

test.each([
  ['192.0.2.1', '203.0.113.5', 0, '192.0.2.1'],
  ['192.0.2.1', 'forged, 203.0.113.5', 1, '203.0.113.5'],
  ['192.0.2.1', '198.51.100.9, 203.0.113.5:4711, 192.0.2.2', 2, '203.0.113.5'],
  ['192.0.2.1', 'nonsense', 1, '192.0.2.1'],
  ['::ffff:192.0.2.1', undefined, 1, '192.0.2.1'],
  ['2001:DB8:0:1:a:b:c:d', undefined, 0, '2001:db8:0:1::/64'],
  ['192.0.2.1', '[2001:db8::7]:443', 1, '2001:db8:0:0::/64'],
])('from %s, forwarded for %s, behind %i proxies, the client is %s', (peer, header, proxies, client) => {
  expect(clientAddress(peer, header, proxies)).toBe(client);
});

describe('a server with --rate-limit 5', () => {
  const site = embedded.shared(['--rate-limit', '5']);

  async function sixTimes(ask) {
    const answers = [];
    for (let index = 0; index < 6; index++) answers.push(await ask(index));
    expect(Number(answers[5].headers.get('retry-after'))).toBeGreaterThan(0);
    return answers.map(({ status }) => status);
  }

  /** Never ends the request, so an answer shows that the server did not wait for the rest. */
  async function answerTo(text) {
    const socket = connect(new URL(site().url).port, '127.0.0.1').setEncoding('utf8');
    onTestFinished(() => socket.destroy());
    let answer = '';
    socket.on('error', () => {}).on('data', (piece) => (answer += piece));
    socket.write(text);
    await eventually(() => expect(answer).toMatch(/problem\+json.*\}/s));
    return JSON.parse(/\{.*\}/s.exec(answer)[0]);
  }

  test('holds up only the caller who is past it', async () => {
    const { builder, viewer } = await site().organisation();
    expect(await sixTimes(() => builder.get('/me'))).toEqual([...Array(5).fill(200), 429]);
    expect((await viewer.get('/me')).status).toBe(200);
  });

  test('limits bad keys whatever address they claim, and still takes good ones', async () => {
    const stranger = clientOf(site().url, { authorization: 'Bearer wrong' });
    const ask = (index) => stranger.get('/me', undefined, { 'x-forwarded-for': `203.0.113.${index}` });
    expect(await sixTimes(ask)).toEqual([...Array(5).fill(401), 429]);
    expect((await (await site().organisation()).viewer.get('/me')).status).toBe(200);
  });

  const POST = 'POST /api/auth/sign-in HTTP/1.1\r\nHost: ensayo\r\n';
  test.each([
    ['a body that is said to be too large', 413, `${POST}Content-Length: 9999999999\r\n\r\n`],
    [
      'a body that grows too large',
      413,
      `${POST}Transfer-Encoding: chunked\r\n\r\nffff\r\n${'x'.repeat(20_000)}`,
    ],
    ['headers that are too large', 431, `${POST}Cookie: ${'x'.repeat(20_000)}`],
    ['what is not HTTP', 400, 'HELLO\r\n\r\n'],
    ['a request without a host', 400, 'GET /healthz HTTP/1.1\r\n\r\n'],
  ])('refuses %s with a problem', async (_, status, text) => {
    expect(await answerTo(text)).toMatchObject({ status });
  });
});

test.skipIf(!postgres)(
  'while PostgreSQL cannot be reached requests get 503, and afterwards work again',
  async () => {
    const direct = await postgres.site();
    const { hostname, port } = new URL(direct.place.url);
    const sockets = [];
    const relay = createServer((near) => {
      const far = connect(port || 5432, hostname);
      for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
      near.pipe(far).pipe(near);
    });
    const cut = () => {
      relay.close();
      for (const socket of sockets) socket.destroy();
    };
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    const relayPort = relay.address().port;
    const url = Object.assign(new URL(direct.place.url), { host: `127.0.0.1:${relayPort}` }).href;
    const relayed = new Site({ kind: 'postgres', url }, cut);
    onTestFinished(() => relayed.close());
    direct.url = (await relayed.serve(['--no-worker'])).url;
    const organisation = await direct.organisation();
    const person = await personIn(direct, organisation, 'member');

    cut();
    const answers = [
      await organisation.admin.get('/me'),
      await person.get('/me'),
      await person.post('/api/auth/sign-out'),
      await person.post('/api/auth/sign-in', { email: person.email, password: PASSWORD }),
    ];
    for (const { body } of answers) expect(body).toMatchObject({ status: 503, code: 'no_store' });
    await once(relay.listen(relayPort, '127.0.0.1'), 'listening');
    expect((await person.get('/me')).status).toBe(200);
  },
);
