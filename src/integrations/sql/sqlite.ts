/** Hands SQLite's work to child processes, one job to each at a time, and keeps idle ones for a while. */
import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { keepOpen } from '../../context/resources.ts';
import { type Engine, stoppable, unreachable } from './engine.ts';
import type { Rows } from './rows.ts';
import type { Job, Reply } from './sqlite-process.ts';

const IDLE_MS = 10_000;

const idle = new Set<SqliteProcess>();

/** Found through the package, so that it is the built file whether this one is or not. */
function programPath(): string {
  const manifest = createRequire(import.meta.url).resolve('ensayo/package.json');
  return join(dirname(manifest), 'dist', 'sqlite-process.js');
}

class SqliteProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  #onReply: ((reply: Reply) => void) | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor() {
    const child = fork(programPath(), [String(process.pid)], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child = child;
    let complaint = '';
    child.stderr?.on('data', (chunk: Buffer) => {
      complaint ||= /^.*Error.*$/m.exec(String(chunk))?.[0] ?? '';
    });
    child.on('message', (reply: Reply) => {
      if (!child.killed) this.#setBusy(false);
      this.#onReply?.(reply);
    });
    const forget = keepOpen(this.end);
    this.#ended = new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.on('close', (code, signal) => resolve(complaint || (signal ?? `exit code ${code}`)));
    }).then((cause) => {
      this.#onReply?.({ error: `its process ended (${cause})`, isUnreachable: false });
      idle.delete(this);
      forget();
    });
  }

  run(job: Job): Promise<Reply> {
    this.#setBusy(true);
    const replied = new Promise<Reply>((resolve) => {
      this.#onReply = resolve;
    });
    this.#child.send(job);
    return replied;
  }

  readonly end = (): Promise<unknown> => {
    this.#setBusy(true);
    this.#child.kill('SIGKILL');
    return this.#ended;
  };

  /** An idle process does not keep this one alive. */
  #setBusy(isBusy: boolean): void {
    const child = this.#child;
    for (const handle of [child, child.channel, child.stderr as Socket | null])
      handle?.[isBusy ? 'ref' : 'unref']();
    clearTimeout(this.#idleTimer);
    if (isBusy) idle.delete(this);
    else {
      idle.add(this);
      this.#idleTimer = setTimeout(this.end, IDLE_MS).unref();
    }
  }
}

export async function runJob(job: Job, signal: AbortSignal): Promise<Rows> {
  signal.throwIfAborted();
  const [child = new SqliteProcess()] = idle;
  const reply = await stoppable(signal, child.end, () => child.run(job));
  if ('result' in reply) return reply.result;
  if (reply.isUnreachable)
    throw unreachable(`The SQLite database ${job.file} could not be opened`, reply.error);
  throw new Error(reply.error);
}

export const runOnSqlite: Engine = (file, query, signal) => runJob({ file, query }, signal);
