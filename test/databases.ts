/**
 * Real databases for tests: on the servers that ENSAYO_TEST_POSTGRES and ENSAYO_TEST_MYSQL name, or else on
 * throwaway ones, which end with the test file that asked for them.
 */
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import mysql from 'mysql2/promise';
import pg from 'pg';
import { afterAll, onTestFinished, vi } from 'vitest';
import { folderWith } from './cli.ts';

const run = promisify(execFile);

export const SHOP = `
  create table orders (id integer primary key, item varchar(40), status varchar(20));
  insert into orders values (1, 'mug', 'paid'), (2, 'teapot', 'paid'), (3, 'señal ☕', 'shipped');
`;

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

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

const POSTGRES = {
  name: 'PostgreSQL',
  variable: 'ENSAYO_TEST_POSTGRES',
  programs: ['initdb', 'postgres'],
  initArgs: (data) => ['-D', data, '-U', 'tester', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
  serverArgs: (data, port) => ['-D', data, '-p', port, '-h', '127.0.0.1', '-k', '', '-F'],
  tlsArgs: (cert, key) => ['-l', `--ssl_cert_file=${cert}`, `--ssl_key_file=${key}`],
  url: (port) => `postgres://tester@127.0.0.1:${port}/postgres`,
  stopSignal: 'SIGQUIT',
  drop: (name) => `drop database ${name} with (force)`,
  async ask(url, sql) {
    const client = new pg.Client(url);
    await client.connect();
    return onConnection(client, async () => (await client.query(sql)).rows);
  },
};

const mariadbArgs = (data) => ['--no-defaults', `--datadir=${data}`, '--innodb-log-file-size=8M'];

const MYSQL = {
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
  ],
  tlsArgs: (cert, key) => [`--ssl-cert=${cert}`, `--ssl-key=${key}`],
  url: (port) => `mysql://root@127.0.0.1:${port}/mysql`,
  stopSignal: 'SIGKILL',
  drop: (name) => `drop database ${name}`,
  async ask(url, sql) {
    const connection = await mysql.createConnection({ uri: url, multipleStatements: true });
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

async function startThrowaway(kind, hasTls = false) {
  const [init, program] = kind.programs.map(findProgram);
  if (!init || !program) return undefined;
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
    await eventually(() => kind.ask(url, 'select 1'));
  }
  function stop() {
    server.kill(kind.stopSignal);
    return ended;
  }
  process.once('exit', stop);
  afterAll(() => stop().then(remove), 60_000);
  await start();
  return { url, start, stop, authority };
}

function reportMissing({ name, variable, programs }, tests) {
  const want = `for want of a server: install ${programs.join(' and ')}, or set ${variable}`;
  if (process.env.ENSAYO_TEST_NO_SKIPS) throw new Error(`The ${name} tests of ${tests} cannot run, ${want}.`);
  process.stderr.write(`\nSKIPPED: the ${name} tests of ${tests}, ${want}.\n\n`);
}

/** `create` makes a database that lasts for one test. Its `ask` goes straight to the driver. */
async function serverOf(kind, tests) {
  const url = process.env[kind.variable] || (await startThrowaway(kind))?.url;
  if (!url) reportMissing(kind, tests);
  async function createLasting() {
    const name = `ensayo_test_${crypto.randomUUID().slice(0, 8)}`;
    await kind.ask(url, `create database ${name}`);
    const connection = Object.assign(new URL(url), { pathname: name }).href;
    return { connection, drop: () => kind.ask(url, kind.drop(name)) };
  }
  return {
    name: kind.name,
    isMissing: !url,
    ask: (sql) => kind.ask(url, sql),
    createLasting,
    async create(script = SHOP) {
      const { connection, drop } = await createLasting();
      onTestFinished(drop);
      await kind.ask(connection, script);
      return { connection, ask: (sql) => kind.ask(connection, sql) };
    },
  };
}

/** Await these at the top of a test file. `tests` names what is skipped if there is no server. */
export const postgresServer = (tests) => serverOf(POSTGRES, tests);

/** A server of the test file's own, which it may crash with `stop` and `start` again. Undefined if there is none. */
export async function ownPostgres(tests) {
  const server = await startThrowaway(POSTGRES);
  if (!server) reportMissing(POSTGRES, tests);
  return server;
}

/** Servers of the test file's own that offer TLS. Each is undefined if there is none. */
export async function tlsServers(tests) {
  const start = async (kind) => (await startThrowaway(kind, true)) ?? reportMissing(kind, tests);
  const [postgres, mysql] = await Promise.all([start(POSTGRES), start(MYSQL)]);
  return { postgres, mysql };
}

export const mysqlServer = (tests) => serverOf(MYSQL, tests);

export const sqlite = {
  name: 'SQLite',
  isMissing: false,
  async create(script = SHOP) {
    const { folder } = folderWith();
    const file = join(folder, 'shop.db');
    new Database(file).exec(script).close();
    async function ask(sql) {
      const database = new Database(file);
      try {
        return database.prepare(sql).all();
      } finally {
        database.close();
      }
    }
    return { connection: `sqlite:${file}`, ask, file, folder };
  },
};
