/** One server process, or one HTTP session, from its start to its end. Calls share it. */

import { Client, UnsupportedProtocolVersionError } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import type { Secrets } from '../../agent/secrets.ts';
import { unlessAborted } from '../../context/abort.ts';
import { keepOpen } from '../../context/resources.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { limits } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { explain, isRefusal, ownErrorIn, ServerFault, SessionExpired } from './failures.ts';
import type { Link } from './link.ts';

/**
 * `probe` asks whether the server speaks the newer protocol, and on stdio assumes the older one after a short
 * silence. `patient` asks too, and waits for the answer. `legacy` uses the older protocol without asking.
 */
type Handshake = 'probe' | 'patient' | 'legacy';

/** What the connections to one server have in common. */
export interface ServerSettings {
  readonly secrets: Secrets;
  readonly startTimeoutMs: number;
  /** The handshake that worked the last time. */
  handshake: Handshake;
  newLink(): Link;
}

const PROBE_MS = 3000;
/** How long a server has to show that it is alive, after a call to it was given up. */
const HEALTH_CHECK_MS = 2000;

const open = new Set<Connection>();

/** A program that has run out of work ends its servers and sessions in good order before it exits. */
function closeRemaining(): void {
  for (const connection of open) void connection.close();
}

export class Connection {
  readonly #server: ServerSettings;
  readonly #ready: Promise<Client>;
  readonly #stop = new AbortController();
  readonly #forget: () => void;
  #link: Link;
  #users = 0;
  #hasStarted = false;
  #isRetired = false;
  #healthCheck: { messagesReceived: number; probe: Promise<unknown> } | undefined;

  constructor(server: ServerSettings) {
    this.#server = server;
    this.#link = server.newLink();
    this.#forget = keepOpen(() => this.close());
    if (open.size === 0) process.on('beforeExit', closeRemaining);
    open.add(this);
    this.#ready = this.#start();
  }

  get isUsable(): boolean {
    const hasDied = this.#hasStarted && this.#link.fault !== undefined;
    return !this.#isRetired && !hasDied;
  }

  async use<Result>(work: (client: Client) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    this.#users++;
    try {
      const client = await unlessAborted(this.#ready, signal);
      return await work(client).catch((error: unknown) => {
        throw signal?.aborted ? this.#afterAbort(client, signal) : this.#failed(error);
      });
    } finally {
      this.#users--;
      if (this.#users === 0 && (this.#isRetired || !this.#hasStarted)) await this.close();
    }
  }

  /** Stops using a server that has been silent since a call was aborted. One that was only slow keeps its state. */
  async retireIfHung(): Promise<void> {
    const check = this.#healthCheck;
    if (!check) return;
    await check.probe;
    if (this.#link.messagesReceived !== check.messagesReceived) return;
    this.#isRetired = true;
    if (this.#users === 0) await this.close();
  }

  async close(): Promise<void> {
    this.#isRetired = true;
    this.#stop.abort(new ServerFault(reason('mcp.stoppedWhileStarting')));
    open.delete(this);
    if (open.size === 0) process.off('beforeExit', closeRemaining);
    await this.#link.close();
    this.#forget();
  }

  async #start(): Promise<Client> {
    const { startTimeoutMs, secrets } = this.#server;
    const late = reason('mcp.slowStart', { ms: startTimeoutMs });
    const timer = setTimeout(() => this.#stop.abort(new ServerFault(late)), startTimeoutMs);
    try {
      const client = await this.#openClient(this.#server.handshake).catch((error) =>
        this.#retryHandshake(error),
      );
      this.#server.handshake = client.getProtocolEra() === 'modern' ? 'patient' : 'legacy';
      this.#hasStarted = true;
      client.onclose = () => void this.close();
      return client;
    } catch (error) {
      this.#server.handshake = 'probe';
      await this.close();
      const { code, reason: why } = explain(error, this.#link, secrets);
      throw new EnsayoError(code === 'missing_variable' ? code : 'unreachable', why);
    } finally {
      clearTimeout(timer);
    }
  }

  /** It waits without a limit of its own, since `#start` limits the whole handshake. */
  async #openClient(handshake: Handshake): Promise<Client> {
    const isBrief = handshake === 'probe' && 'pid' in this.#link;
    const timeoutMs = isBrief ? Math.min(PROBE_MS, this.#server.startTimeoutMs / 2) : limits.waitMs;
    const client = new Client(
      { name: 'ensayo', version: manifest.version },
      { versionNegotiation: { mode: handshake === 'legacy' ? 'legacy' : 'auto', probe: { timeoutMs } } },
    );
    await unlessAborted(client.connect(this.#link, { timeout: limits.waitMs }), this.#stop.signal);
    return client;
  }

  async #retryHandshake(error: unknown): Promise<Client> {
    const handshake = nextHandshake(this.#server.handshake, error);
    await this.#link.close();
    if (!handshake || this.#stop.signal.aborted) throw error;
    this.#link = this.#server.newLink();
    return this.#openClient(handshake);
  }

  #failed(error: unknown): Error {
    const failure = explain(error, this.#link, this.#server.secrets);
    // It stays open, because each other call under way needs its own answer to know whether it was refused.
    if (failure instanceof SessionExpired) this.#isRetired = true;
    return failure;
  }

  #afterAbort(client: Client, signal: AbortSignal): unknown {
    const { messagesReceived } = this.#link;
    if (messagesReceived !== undefined) {
      const options = { timeout: HEALTH_CHECK_MS };
      const probe = client.getProtocolEra() === 'modern' ? client.discover(options) : client.ping(options);
      this.#healthCheck = { messagesReceived, probe: probe.catch(() => {}) };
    }
    return signal.reason;
  }
}

/** What is worth trying on a new link after `error`, if anything. */
function nextHandshake(tried: Handshake, error: unknown): Handshake | undefined {
  // A server of the newer generation alone, which was too slow to answer the probe.
  if (error instanceof UnsupportedProtocolVersionError) return 'patient';
  if (tried === 'legacy' || ownErrorIn(error) || isRefusal(error)) return undefined;
  // Some servers of the older generation exit, or answer 500, at any request before `initialize`.
  return 'legacy';
}
