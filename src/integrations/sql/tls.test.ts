import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { tlsServers } from '../../../test/databases.ts';
import { Site } from '../../../test/server.ts';
import { callLive, refused } from '../../../test/server-connectors.ts';
import { defineTool } from '../../index.ts';

/** Each has a certificate for 127.0.0.1 alone, from an authority of its own. */
const { postgres, mysql } = await tlsServers('TLS');

const IS_ENCRYPTED = {
  postgres: 'select ssl::int as tls from pg_stat_ssl where pid = pg_backend_pid()',
  mysql:
    "select variable_value <> '' as tls from information_schema.session_status where variable_name = 'Ssl_cipher'",
};
const [PLAIN, ENCRYPTED] = [[{ tls: 0 }], [{ tls: 1 }]];
const UNTRUSTED = /private certificate authority/;
const OTHER_HOST = /does not match/;

const toolAt = (connection) => ({ type: 'sql', connection, query: IS_ENCRYPTED[/^\w+/.exec(connection)[0]] });

async function expectOutcome(server, host, parameters, outcome) {
  const other = server === mysql ? postgres : mysql;
  const query = parameters.replace('OWN', server.authority).replace('OTHER', other.authority);
  const asked = defineTool({
    name: 'db',
    ...toolAt(`${server.url.replace('127.0.0.1', host)}?${query}`),
  }).run('');
  if (outcome instanceof RegExp) await expect(asked).rejects.toThrow(outcome);
  else expect(await asked).toEqual(outcome);
}

describe.skipIf(!postgres || !mysql)('TLS', () => {
  test.each([
    ['127.0.0.1', '', PLAIN],
    ['127.0.0.1', 'ssl-mode=DISABLED', PLAIN],
    ['127.0.0.1', 'ssl=false', PLAIN],
    ['127.0.0.1', 'ssl-mode=PREFERRED', ENCRYPTED],
    ['127.0.0.1', 'ssl-mode=REQUIRED', ENCRYPTED],
    ['127.0.0.1', 'sslmode=require', ENCRYPTED],
    ['127.0.0.1', 'ssl={"rejectUnauthorized":false}', ENCRYPTED],
    ['127.0.0.1', 'ssl=true', UNTRUSTED],
    ['127.0.0.1', 'ssl=true&ssl-ca=OWN', ENCRYPTED],
    ['127.0.0.1', 'ssl-mode=REQUIRED&ssl-ca=OTHER', UNTRUSTED],
    ['127.0.0.1', 'ssl-mode=VERIFY_IDENTITY&ssl-ca=OWN', ENCRYPTED],
    ['localhost', 'ssl-mode=VERIFY_CA&ssl-ca=OWN', ENCRYPTED],
    ['localhost', 'ssl-mode=VERIFY_IDENTITY&ssl-ca=OWN', OTHER_HOST],
    ['127.0.0.1', 'ssl-mod=REQUIRED', /unknown parameter "ssl-mod". Did you mean/],
    ['127.0.0.1', 'ssl-mode=REQUIERD', /unknown TLS mode/],
    ['127.0.0.1', 'ssl=true&ssl-mode=DISABLED', /both on and off/],
    ['127.0.0.1', 'ssl-ca=missing.pem', /"ssl-ca" cannot be read/],
  ])('MySQL at %s with ?%s', (...row) => expectOutcome(mysql, ...row));

  test.each([
    ['127.0.0.1', 'ssl=false', PLAIN],
    ['127.0.0.1', 'sslmode=no-verify', ENCRYPTED],
    ['127.0.0.1', 'sslmode=require&uselibpqcompat=true', ENCRYPTED],
    ['127.0.0.1', 'sslmode=require', UNTRUSTED],
    ['127.0.0.1', 'ssl-mode=require&sslrootcert=OWN', ENCRYPTED],
    ['127.0.0.1', 'sslmode=verify-full&sslrootcert=OTHER', UNTRUSTED],
    ['localhost', 'sslmode=verify-ca&sslrootcert=OWN', ENCRYPTED],
    ['localhost', 'sslmode=verify-full&sslrootcert=OWN', OTHER_HOST],
    ['127.0.0.1', 'ssl_mode=require', /unknown parameter "ssl_mode"/],
    ['127.0.0.1', 'sslmode=requir', /unknown TLS mode/],
  ])('PostgreSQL at %s with ?%s', (...row) => expectOutcome(postgres, ...row));

  test('the rest of a password with a "?" is not quoted as a parameter', async () => {
    const tool = defineTool({ name: 'db', ...toolAt(mysql.url.replace('@', ':half?planted@')) });
    await expect(tool.run('')).rejects.toThrow(/^(?!.*planted).*%3F/);
  });

  test('only PREFERRED goes on with a MySQL server that offers no TLS', async () => {
    const url = await withoutTlsOffer(mysql.url);
    const ask = (mode) => defineTool({ name: 'db', ...toolAt(`${url}?ssl-mode=${mode}`) }).run('');
    await expect(ask('REQUIRED')).rejects.toThrow('does not support secure connection');
    expect(await ask('PREFERRED')).toEqual(PLAIN);
  });

  test("a server's store, its project's tools and its users' tools all take a private authority", async () => {
    const pem = readFileSync(mysql.authority, 'utf8');
    const verified = `${mysql.url}?ssl-mode=VERIFY_IDENTITY&ssl-ca=`;
    const { folder } = folderWith({
      'ca.pem': pem,
      'ensayo.yaml': { tools: { loaded: toolAt(`${verified}ca.pem`) } },
    });
    const siteAt = (parameters) => new Site({ kind: 'postgres', url: `${postgres.url}?${parameters}` });
    const key = ['admin', 'key', '--org', 'default', '--role', 'admin'];
    expect(await siteAt('ssl_mode=require').run(key)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"ssl_mode"'),
    });

    const site = siteAt(`sslmode=verify-full&sslrootcert=${postgres.authority}`);
    onTestFinished(() => site.close());
    await site.serve(['-p', join(folder, 'ensayo.yaml')]);
    const { admin } = await site.organisation('default');
    const inline = encodeURIComponent(readFileSync(postgres.authority, 'utf8'));
    await admin.define({
      tools: { saved: toolAt(`${postgres.url}?sslmode=verify-full&sslrootcert=${inline}`) },
    });
    for (const tool of ['loaded', 'saved'])
      expect((await callLive(admin, tool, '')).output).toEqual(ENCRYPTED);
    for (const connection of [verified + mysql.authority, `${mysql.url}?ssl-mode=REQUIERD`])
      expect(await admin.put('/tools/other', toolAt(connection))).toMatchObject(refused(422, 'connection'));
    const plain =
      'select pid from pg_stat_ssl join pg_stat_activity using (pid) where not ssl and pid <> pg_backend_pid()';
    expect(await defineTool({ name: 'db', type: 'sql', connection: postgres.url }).run(plain)).toEqual([]);
  });
});

/** The address of a relay to the test's server, which takes the offer of TLS out of its greeting. */
async function withoutTlsOffer(url) {
  const relay = createServer((client) => {
    const server = connect(new URL(url).port, '127.0.0.1');
    for (const socket of [client, server]) socket.on('error', () => {});
    client.pipe(server);
    server.once('data', (greeting) => {
      // The capabilities follow the version's text, the connection's id and the first part of the salt.
      const at = greeting.indexOf(0, 5) + 14;
      greeting.writeUInt16LE(greeting.readUInt16LE(at) & ~0x0800, at);
      client.write(greeting);
      server.pipe(client);
    });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  return Object.assign(new URL(url), { port: relay.address().port }).href;
}
