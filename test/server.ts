/** Ensayo's server on a real store, in the test's own process or started by the built CLI, and clients of its API. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { ROLES } from '../src/definitions/roles.ts';
import { addServiceAccount } from '../src/platform/access/api-keys.ts';
import { ensureOrganisation } from '../src/platform/access/organisations.ts';
import { operatorIn } from '../src/platform/access/roles.ts';
import { createLog } from '../src/platform/log.ts';
import { openPlatform } from '../src/platform/platform.ts';
import { ROOT, startNode } from './cli.ts';
import { eventually, postgresServer } from './databases.ts';
import { checkReasons } from './reasons.ts';
import { serveInProcess } from './server-in-process.ts';
import { migratedDatabase } from './store-template.ts';

export const SECRET = 'a key for tests, which is long enough';
const CLI = join(ROOT, 'dist/cli.cjs');

/** Each method resolves to `{ status, headers, text, body }`. A path that has no version is under /api/v1. */
export function clientOf(url, headers = {}) {
  const ask =
    (method) =>
    async (path, body, more = {}) => {
      const isRaw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
      const response = await fetch(
        (typeof url === 'function' ? url() : url) +
          (/^\/(api|v1|healthz)\b/.test(path) ? '' : '/api/v1') +
          path,
        {
          method,
          headers: { ...(!isRaw && { 'content-type': 'application/json' }), ...headers, ...more },
          body: isRaw ? body : JSON.stringify(body),
        },
      );
      const text = await response.text();
      const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
      return {
        status: response.status,
        headers: response.headers,
        text,
        body: isJson ? JSON.parse(text, checkReasons) : text,
      };
    };
  const client = { headers, get: ask('GET'), put: ask('PUT'), post: ask('POST'), delete: ask('DELETE') };
  /** Saves definitions given as in a project file, in the order written, and throws if one is refused. */
  async function define(project) {
    for (const [kind, entries] of Object.entries(project)) {
      for (const [name, settings] of Object.entries(entries)) {
        const { status, text } = await client.put(`/${kind}/${encodeURIComponent(name)}`, settings);
        if (status !== 200) throw new Error(`${kind}/${name}: ${status} ${text}`);
      }
    }
  }
  return { ...client, define };
}

/** One store, and the processes that a test starts on it. All of them end with `close`. */
export class Site {
  #running = [];
  #platform;
  #drop;

  /** `place` is `{ kind: 'sqlite', folder }` or `{ kind: 'postgres', url }`. */
  constructor(place, drop = () => {}) {
    this.place = place;
    this.flags = place.kind === 'sqlite' ? ['--data', place.folder] : ['--database', place.url];
    this.#drop = drop;
  }

  /** A command that ends by itself, such as `admin key`. */
  run(args, env = {}) {
    return startNode([CLI, ...args, ...this.flags], { env: { ENSAYO_SECRET: SECRET, ...env } });
  }

  /** A command that goes on. Resolves once its output matches `ready`. */
  async start(args, ready, env = {}) {
    const child = spawn(process.execPath, [CLI, ...args, ...this.flags], {
      env: { ...process.env, ENSAYO_SECRET: SECRET, ...env },
    });
    const started = { child, stdout: '', stderr: '', ended: once(child, 'exit').then(([code]) => code) };
    started.stop = (signal = 'SIGKILL') => {
      child.kill(signal);
      return started.ended;
    };
    this.#running.push(started);
    for (const name of ['stdout', 'stderr'])
      child[name]
        .setEncoding('utf8')
        .on('data', (piece) => Object.assign(started, { [name]: started[name] + piece }));
    const isReady = () => ready.test(started.stdout + started.stderr);
    await eventually(() => {
      if (!isReady() && child.exitCode === null) throw new Error(`Not ready: ${started.stderr}`);
    });
    if (!isReady()) throw new Error(`It exited with ${child.exitCode}: ${started.stderr}`);
    return started;
  }

  /** The clients of `organisation` follow the server that was started last. */
  async serve(flags = ['--allow-host', '127.0.0.1'], env = {}) {
    this.server = await this.start(['serve', '--port', '0', ...flags], /listening on \S+\n/, env);
    this.url = /listening on (\S+)/.exec(this.server.stdout)[1];
    return Object.assign(this.server, { url: this.url });
  }

  /** As `serve()`, but without a new process, which is far quicker. */
  async serveInProcess() {
    this.server = await serveInProcess({ place: this.place, secret: SECRET });
    this.#running.push(this.server);
    this.url = this.server.url;
    return this.server;
  }

  /** The store, opened in the test's own process: for setting up what no route can, and for looking at rows. */
  platform() {
    this.#platform ??= openPlatform({ place: this.place, secret: SECRET, log: createLog('silent') });
    return this.#platform;
  }

  /** An organisation with a client for each role. `add(role)` gives one more. Each has its `key` and `memberId`. */
  async organisation(name = `org-${crypto.randomUUID().slice(0, 8)}`) {
    const platform = await this.platform();
    const id = await ensureOrganisation(platform.db, name);
    const add = async (role) => {
      const { key, memberId } = await addServiceAccount(platform, operatorIn(id), {
        name: `The ${role}`,
        role,
      });
      return { ...clientOf(() => this.url, { authorization: `Bearer ${key}` }), key, memberId };
    };
    const clients = {};
    for (const role of ROLES) clients[role] = await add(role);
    return { id, name, add, ...clients };
  }

  get nobody() {
    return clientOf(() => this.url);
  }

  async close() {
    await Promise.all(this.#running.map(({ stop }) => stop()));
    await (await this.#platform?.catch(() => {}))?.close();
    await this.#drop();
  }
}

/**
 * Await it at the top of a test file, and give it to `describe.each`. `tests` names what is skipped without PostgreSQL.
 * `store.site()` is an empty store for one test. `store.shared()`, called in a `describe`, is a running server for
 * all of its tests, each of which takes a new organisation: that is far quicker. It runs in the test's own process,
 * unless it is given flags or environment variables.
 */
export async function storesFor(tests) {
  const postgres = await postgresServer(tests);
  function embedded() {
    const folder = mkdtempSync(join(tmpdir(), 'ensayo-test-'));
    return new Site({ kind: 'sqlite', folder }, () => rmSync(folder, { recursive: true, force: true }));
  }
  async function onPostgres({ mayBeMigrated }) {
    const { connection, drop } = await (mayBeMigrated
      ? migratedDatabase(postgres, SECRET)
      : postgres.createLasting());
    return new Site({ kind: 'postgres', url: connection }, drop);
  }
  return [storeOf('SQLite', embedded), ...(postgres.isMissing ? [] : [storeOf('PostgreSQL', onPostgres)])];
}

function storeOf(name, create) {
  return {
    name,
    async site() {
      const site = await create({ mayBeMigrated: false });
      onTestFinished(() => site.close(), 60_000);
      return site;
    },
    /** Gives a function that gives the site. */
    shared(flags, env) {
      let site;
      beforeAll(async () => {
        site = await create({ mayBeMigrated: true });
        await (flags || env ? site.serve(flags, env) : site.serveInProcess());
      }, 120_000);
      afterAll(() => site?.close(), 60_000);
      return () => site;
    },
  };
}
