/** A child process together with all that it starts, since a wrapper such as npx passes no signal on. */
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Command } from './command.ts';

/** How long a process has to end before the next, stronger signal is sent. */
const GRACE_MS = 1000;
const HAS_GROUPS = process.platform !== 'win32';

/**
 * Ends the group when its own input closes, which happens however this process dies. Signal handlers would
 * miss SIGKILL, and would change what Ctrl-C does in the program that uses the library.
 */
const WATCHDOG = `
  const send = (signal) => {
    try { process.kill(-process.argv[1], signal); } catch { process.exit(); }
  };
  process.stdin.resume().on('close', () => {
    send('SIGTERM');
    setInterval(send, 20, 0);
    setTimeout(() => { send('SIGKILL'); process.exit(); }, ${GRACE_MS});
  });`;

/** The group does not keep this process alive, so a caller that waits for it needs a timer of its own. */
export class ProcessGroup {
  readonly leader: ChildProcessWithoutNullStreams;
  /** Once Ensayo has sent it a signal, its exit code says nothing about the program. */
  wasSignalled = false;
  readonly #closed: Promise<void>;
  readonly #watchdog: ChildProcess | undefined;

  constructor({ program, args, env }: Command, folder: string) {
    this.leader = spawn(program, args, { cwd: folder, env, detached: HAS_GROUPS, windowsHide: true });
    this.#closed = closeOf(this.leader);
    inBackground(this.leader);
    const { pid } = this.leader;
    if (!HAS_GROUPS || pid === undefined) return;
    this.#watchdog = spawn(process.execPath, ['-e', WATCHDOG, String(pid)], {
      env: { ELECTRON_RUN_AS_NODE: '1' },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    inBackground(this.#watchdog);
  }

  /** Closes its input, then sends SIGTERM, then SIGKILL. What it had written is read first. */
  async end(): Promise<void> {
    const { stdin, stdout, stderr, exitCode, signalCode } = this.leader;
    stdin.end();
    if (exitCode === null && signalCode === null) await waitBriefly(this.#closed);
    this.wasSignalled = true;
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      this.#send(signal);
      await waitBriefly(this.#closed);
    }
    for (const pipe of [stdin, stdout, stderr]) pipe.destroy();
    if (this.#watchdog?.kill('SIGKILL')) await waitBriefly(closeOf(this.#watchdog));
  }

  #send(signal: NodeJS.Signals): void {
    const { pid, exitCode } = this.leader;
    if (pid === undefined) return;
    try {
      if (HAS_GROUPS) process.kill(-pid, signal);
      else if (exitCode === null) inBackground(spawn('taskkill', ['/pid', String(pid), '/t', '/f']));
    } catch {
      // Nothing is left of the group.
    }
  }
}

const closeOf = (child: ChildProcess): Promise<void> =>
  new Promise((resolve) => child.once('close', () => resolve()));

function waitBriefly(event: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, GRACE_MS);
    event.then(resolve).then(() => clearTimeout(timer));
  });
}

/** A broken pipe is not an error of its own: the exit that follows says more. */
function inBackground(child: ChildProcess): void {
  child.on('error', () => {}).unref();
  for (const pipe of child.stdio) (pipe as Socket | null)?.on('error', () => {}).unref();
}
