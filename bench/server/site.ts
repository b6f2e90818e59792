/** A server of the built CLI on a fresh store, with an admin's key. */
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { RunOverview } from '../../src/definitions/records.ts';
import type { StorePlace } from '../../src/platform/store/store.ts';

const env = { ...process.env, ENSAYO_SECRET: 'a key for the benchmark', ENSAYO_LOG_LEVEL: 'warn' };

async function onServer(url: string, statement: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export class Site {
  readonly place: StorePlace;
  readonly #flags: string[];
  readonly #drop: () => unknown;
  readonly #children: ChildProcess[] = [];
  url = '';
  #key = '';

  /** Without `postgres`, the address of a server on which a database may be made, it is the embedded store. */
  static async open(postgres: string | undefined, ...flags: string[]): Promise<Site> {
    const site = postgres ? await Site.#onPostgres(postgres) : Site.#embedded();
    const makeKey = ['dist/cli.cjs', 'admin', 'key', '--org', 'Shop', '--role', 'admin', ...site.#flags];
    site.#key = execFileSync(process.execPath, makeKey, { env }).toString().trim();
    const line = await site.start(
      'serve',
      '--port',
      '0',
      '--allow-host',
      '127.0.0.1',
      '--rate-limit',
      '0',
      ...flags,
    );
    site.url = /http\S+/.exec(line)?.[0] ?? '';
    return site;
  }

  static #embedded(): Site {
    const folder = mkdtempSync(join(tmpdir(), 'ensayo-bench-'));
    return new Site({ kind: 'sqlite', folder }, () => rmSync(folder, { recursive: true }));
  }

  static async #onPostgres(server: string): Promise<Site> {
    const name = `ensayo_bench_${crypto.randomUUID().slice(0, 8)}`;
    await onServer(server, `create database ${name}`);
    const url = Object.assign(new URL(server), { pathname: name }).href;
    return new Site({ kind: 'postgres', url }, () => onServer(server, `drop database ${name} with (force)`));
  }

  private constructor(place: StorePlace, drop: () => unknown) {
    this.place = place;
    this.#flags = place.kind === 'sqlite' ? ['--data', place.folder] : ['--database', place.url];
    this.#drop = drop;
  }

  /** Gives the first line that the command prints. */
  async start(...args: string[]): Promise<string> {
    const child = spawn(process.execPath, ['dist/cli.cjs', ...args, ...this.#flags], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.#children.push(child);
    for await (const line of createInterface(child.stdout)) return line;
    throw new Error(`"ensayo ${args[0]}" did not start.`);
  }

  async ask<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const headers = { authorization: `Bearer ${this.#key}`, 'content-type': 'application/json' };
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }

  async define(project: object): Promise<void> {
    for (const [kind, entries] of Object.entries(project))
      for (const [name, settings] of Object.entries(entries))
        await this.ask('PUT', `/${kind}/${name}`, settings);
  }

  /** Resolves when it has finished, with every attempt passed. */
  async run(evaluation: string): Promise<RunOverview> {
    const { id } = await this.ask<{ id: string }>('POST', `/evaluations/${evaluation}/runs`);
    for (; ; await sleep(500)) {
      const run = await this.ask<RunOverview>('GET', `/runs/${id}`);
      if (!run.finishedAt) continue;
      if (run.summary.passed === run.planned) return run;
      throw new Error(`The run did not pass: ${JSON.stringify(run.summary)}`);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#children.map((child) => child.kill() && once(child, 'exit')));
    await this.#drop();
  }
}
