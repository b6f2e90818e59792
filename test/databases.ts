/**
 * Real databases for tests: on the servers that ENSAYO_TEST_POSTGRES and ENSAYO_TEST_MYSQL name, or else on
 * throwaway ones, which the whole suite shares.
 */
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, inject, onTestFinished, vi } from 'vitest';
import { folderWith } from './cli.ts';
import { isInstalled, MYSQL, POSTGRES, startThrowaway } from './database-servers.ts';

export const SHOP = `
  create table orders (id integer primary key, item varchar(40), status varchar(20));
  insert into orders values (1, 'mug', 'paid'), (2, 'teapot', 'paid'), (3, 'señal ☕', 'shipped');
`;

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

function reportMissing({ name, variable, programs }, tests) {
  const want = `for want of a server: install ${programs.join(' and ')}, or set ${variable}`;
  if (process.env.ENSAYO_TEST_NO_SKIPS) throw new Error(`The ${name} tests of ${tests} cannot run, ${want}.`);
  process.stderr.write(`\nSKIPPED: the ${name} tests of ${tests}, ${want}.\n\n`);
}

/** The address of the suite's server of this kind. The first test to ask for it waits while it starts. */
async function addressOf(kind) {
  const response = await fetch(`${inject('databaseServers')}/${kind.name}`);
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/** `create` makes a database that lasts for one test. Its `ask` goes straight to the driver. */
function serverOf(kind, tests) {
  const isMissing = !process.env[kind.variable] && !isInstalled(kind);
  if (isMissing) reportMissing(kind, tests);
  const ask = async (sql) => kind.ask(await addressOf(kind), sql);
  async function createLasting({ name = `ensayo_test_${crypto.randomUUID().slice(0, 8)}`, template } = {}) {
    await ask(`create database ${name}${template ? ` template ${template}` : ''}`);
    const connection = Object.assign(new URL(await addressOf(kind)), { pathname: name }).href;
    return { connection, drop: () => ask(kind.drop(name)) };
  }
  return {
    name: kind.name,
    isMissing,
    address: () => addressOf(kind),
    ask,
    createLasting,
    async create(script = SHOP) {
      const { connection, drop } = await createLasting();
      onTestFinished(drop, 60_000);
      await kind.ask(connection, script);
      return { connection, ask: (sql) => kind.ask(connection, sql) };
    },
  };
}

/** Await these at the top of a test file. `tests` names what is skipped if there is no server. */
export const postgresServer = async (tests) => serverOf(POSTGRES, tests);
export const mysqlServer = async (tests) => serverOf(MYSQL, tests);

async function ownServer(kind, tests, hasTls) {
  if (!isInstalled(kind)) return reportMissing(kind, tests);
  const server = await startThrowaway(kind, hasTls);
  afterAll(server.close, 60_000);
  return server;
}

/** A server of the test file's own, which it may crash with `stop` and `start` again. Undefined if there is none. */
export const ownPostgres = (tests) => ownServer(POSTGRES, tests, false);

/** Servers of the test file's own that offer TLS. Each is undefined if there is none. */
export async function tlsServers(tests) {
  const [postgres, mysql] = await Promise.all([POSTGRES, MYSQL].map((kind) => ownServer(kind, tests, true)));
  return { postgres, mysql };
}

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
