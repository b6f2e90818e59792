/** Starts throwaway PostgreSQL and MariaDB servers from the programs that are installed. */
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

const run = promisify(execFile);

function findProgram(name) {
  const debian = '/usr/lib/postgresql';
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(debian, version, 'bin')),
    '/usr/sbin',
    '/usr/libexec',
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Neither server will run as root. */
function dataFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'ensayo-test-server-'));
  if (process.getuid?.() !== 0) return { cwd };
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  chownSync(cwd, uid, gid);
  return { cwd, uid, gid };
}

async function onConnection(connection, work) {
  try {
    return await work(connection);
  } finally {
    await connection.end();
  }
}

export const POSTGRES = {
  name: 'PostgreSQL',
  variable: 'ENSAYO_TEST_POSTGRES',
  programs: ['initdb', 'postgres'],
  initArgs: (data) => ['-D', data, '-U', 'tester', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
  serverArgs: (data, port) => [
    ...['-D', data, '-p', port, '-h', '127.0.0.1', '-k', ''],
    // Each test file that runs at the same time may hold some 40 connections.
    `--max_connections=${100 + 50 * availableParallelism()}`,
    '--fsync=off',
    '--full_page_writes=off',
  ],
  tlsArgs: (cert, key) => ['-l', `--ssl_cert_file=${cert}`, `--ssl_key_file=${key}`],
  url: (port) => `postgres://tester@127.0.0.1:${port}/postgres`,
  stopSignal: 'SIGQUIT',
  drop: (name) => `drop database ${name} with (force)`,
  async ask(url, sql) {
    const { Client } = await import('pg');
    const client = new Client(url);
    await client.connect();
    return onConnection(client, async () => (await client.query(sql)).rows);
  },
};

const mariadbArgs = (data) => ['--no-defaults', `--datadir=${data}`, '--innodb-log-file-size=8M'];

export const MYSQL = {
  name: 'MySQL',
  variable: 'ENSAYO_TEST_MYSQL',
  programs: ['mariadb-install-db', 'mariadbd'],
  initArgs: (data) => [...mariadbArgs(data), '--auth-root-authentication-method=normal', '--skip-test-db'],
  serverArgs: (data, port) => [
    ...mariadbArgs(data),
    `--port=${port}`,
    `--socket=${join(data, 'socket')}`,
    '--bind-address=127.0.0.1',
    '--character-set-server=utf8mb4',
    '--innodb-flush-log-at-trx-commit=0',
  ],
  tlsArgs: (cert, key) => [`--ssl-cert=${cert}`, `--ssl-key=${key}`],
  url: (port) => `mysql://root@127.0.0.1:${port}/mysql`,
  stopSignal: 'SIGKILL',
  drop: (name) => `drop database ${name}`,
  async ask(url, sql) {
    const { createConnection } = await import('mysql2/promise');
    const connection = await createConnection({ uri: url, multipleStatements: true });
    return onConnection(connection, async () => (await connection.query(sql))[0]);
  },
};

/** Makes an authority, and a certificate from it for 127.0.0.1 alone. Gives the file of the authority's own. */
async function makeCertificates(options) {
  const make = (name, more) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout ${name}.key`;
    return run(
      'openssl',
      `req -x509 -days 2 ${key} -subj /CN=${name} -out ${name}.pem ${more}`.trim().split(' '),
      options,
    );
  };
  await make('ca', '');
  await make(
    'server',
    '-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE',
  );
  return join(options.cwd, 'ca.pem');
}

async function untilItAnswers(kind, url, server) {
  for (;;) {
    try {
      return await kind.ask(url, 'select 1');
    } catch (error) {
      if (server.exitCode !== null || server.signalCode !== null) throw error;
      await sleep(50);
    }
  }
}

export const isInstalled = (kind) => kind.programs.every(findProgram);

/** `stop` crashes it, and `close` also deletes its data. */
export async function startThrowaway(kind, hasTls = false) {
  const [init, program] = kind.programs.map(findProgram);
  const options = dataFolder();
  const data = join(options.cwd, 'data');
  const remove = () => rmSync(options.cwd, { recursive: true, force: true, maxRetries: 5 });
  await run(init, kind.initArgs(data), options).catch((error) => {
    remove();
    throw error;
  });
  const authority = hasTls ? await makeCertificates(options) : undefined;
  const more = hasTls ? kind.tlsArgs(join(options.cwd, 'server.pem'), join(options.cwd, 'server.key')) : [];
  const port = String(await freePort());
  const url = kind.url(port);
  let [server, ended] = [];
  async function start() {
    server = spawn(program, [...kind.serverArgs(data, port), ...more], { ...options, stdio: 'ignore' });
    ended = once(server, 'exit');
    await untilItAnswers(kind, url, server);
  }
  function stop() {
    server.kill(kind.stopSignal);
    return ended;
  }
  process.once('exit', stop);
  async function close() {
    process.off('exit', stop);
    await stop();
    remove();
  }
  await start();
  return { url, start, stop, close, authority };
}
