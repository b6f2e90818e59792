/** Hands SQLite's work to child processes, one job to each at a time, and keeps idle ones for a while. */

import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { basename, isAbsolute } from 'node:path';
import { builtFile } from '../../context/built-file.ts';
import { withLostAnswer } from '../../context/lost-answer.ts';
import { keepOpen } from '../../context/resources.ts';
import { CallFailure } from '../../definitions/failures.ts';
import { type Json, mapValues, readJson, writeJson } from '../../definitions/json.ts';
import { type Reason, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { type Engine, unreachable, withStopOnAbort } from './engine.ts';
import type { Rows } from './rows.ts';
import type { Job, Reply } from './sqlite-process.ts';

const IDLE_MS = 10_000;

/** With `isLost`, the process ended while it had the job. */
type JobEnd = Reply & { isLost?: true };

interface Request {
  job: Job;
  answer(reply: JobEnd): void;
  takenBy?: SqliteProcess;
}

const waiting = new Set<Request>();
const idle = new Set<SqliteProcess>();
let starting: SqliteProcess | undefined;

/** Processes start one at a time, so a burst of quick jobs is over before it has cost many. */
function dispatch(): void {
  for (const request of waiting) {
    const [child] = idle;
    if (!child) break;
    waiting.delete(request);
    child.take(request);
  }
  if (waiting.size > 0) starting ??= new SqliteProcess();
}

class SqliteProcess {
  readonly #child: ChildProcess;
  readonly #ended: Promise<void>;
  #request: Request | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor() {
    const child = fork(builtFile('sqlite-process.js'), [String(process.pid)], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.#child = child;
    let complaint = '';
    child.stderr?.on('data', (chunk: Buffer) => {
      complaint ||= /^\w*Error\b.*$/m.exec(String(chunk))?.[0] ?? '';
    });
    child.on('message', (reply: string) => this.#onReply(readJson(reply)));
    const forget = keepOpen(this.end);
    this.#ended = new Promise<ReasonOrText>((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.on('close', (code, signal) =>
        resolve(complaint || (signal ?? reason('database.exitCode', { code: String(code) }))),
      );
    }).then((cause) => {
      forget();
      this.#onEnd(reason('database.processEnded', { cause }));
    });
  }

  take(request: Request): void {
    this.#setIdle(false);
    this.#request = request;
    request.takenBy = this;
    this.#child.send(writeJson(request.job));
  }

  readonly end = (): Promise<void> => {
    this.#setIdle(false);
    this.#child.kill('SIGKILL');
    return this.#ended;
  };

  /** The first message answers no request: it says that the process has started. */
  #onReply(reply: Reply): void {
    if (this.#child.killed) return;
    if (starting === this) starting = undefined;
    if (this.#request) this.#request.takenBy = undefined;
    this.#request?.answer(reply);
    this.#request = undefined;
    this.#setIdle(true);
    dispatch();
  }

  #onEnd(error: Reason): void {
    idle.delete(this);
    this.#request?.answer({ error, isUnreachable: false, isLost: true });
    if (starting !== this) return;
    starting = undefined;
    for (const request of waiting) request.answer({ error, isUnreachable: true });
    waiting.clear();
  }

  /** An idle process does not keep this one alive. */
  #setIdle(isIdle: boolean): void {
    const child = this.#child;
    for (const handle of [child, child.channel, child.stderr as Socket | null]) {
      handle?.[isIdle ? 'unref' : 'ref']();
    }
    clearTimeout(this.#idleTimer);
    idle.delete(this);
    if (!isIdle) return;
    idle.add(this);
    this.#idleTimer = setTimeout(this.end, IDLE_MS).unref();
  }
}

/** After an abort it settles only once the job's process has ended, and so has let go of the file. */
function replyTo(job: Job, signal: AbortSignal): Promise<JobEnd> {
  let request: Request;
  async function stop(): Promise<void> {
    if (waiting.delete(request)) request.answer({ error: reason('database.stopped'), isUnreachable: false });
    await request.takenBy?.end();
  }
  return withStopOnAbort(
    signal,
    stop,
    () =>
      new Promise<JobEnd>((answer) => {
        request = { job, answer };
        waiting.add(request);
        dispatch();
      }),
  );
}

export async function runJob(job: Job, signal: AbortSignal): Promise<Rows> {
  const reply = await replyTo(job, signal);
  if ('result' in reply) return reply.result;
  signal.throwIfAborted();
  const error = new CallFailure(reply.error);
  if (reply.isLost) throw withLostAnswer(error);
  if (!reply.isUnreachable) throw error;
  // A script runs on a temporary copy, whose path would mean nothing to the reader.
  const what =
    'query' in job ? reason('database.fileNotOpened', { file: job.file }) : reason('database.notOpened');
  throw unreachable(what, error);
}

export const runOnSqlite: Engine = async ({ location: file }, query, signal) => {
  const result = await runJob({ file, query }, signal);
  if (!/database_list/i.test(query.sql)) return result;
  // Where this machine keeps the file is nothing for a model, or for whoever reads its answers.
  const nameOnly = (value: Json): Json =>
    typeof value === 'string' && isAbsolute(value) ? basename(value) : value;
  return { ...result, rows: result.rows.map((row) => mapValues(row, nameOnly)) };
};
