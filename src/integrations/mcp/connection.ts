/** One server process, or one HTTP session, from its start to its end. Calls share it. */
import type { Client } from '@modelcontextprotocol/client';
import type { Secrets } from '../../agent/secrets.ts';
import { unlessAborted } from '../../context/abort.ts';
import { keepOpen } from '../../context/resources.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { explain, Misbehaviour, SessionExpired } from './failures.ts';
import { type Greeting, greet, nextGreeting } from './handshake.ts';
import type { Link } from './link.ts';

/** What the connections to one server have in common. */
export interface Peer {
  readonly secrets: Secrets;
  readonly startTimeoutMs: number;
  /** What worked the last time. */
  greeting: Greeting;
  newLink(): Link;
}

/** How long a server has to show that it is alive, after a call to it was given up. */
const PULSE_MS = 2000;

const open = new Set<Connection>();

/** A program that has run out of work ends its servers and sessions in good order before it exits. */
function closeRemaining(): void {
  for (const connection of open) void connection.close();
}

export class Connection {
  readonly #peer: Peer;
  readonly #ready: Promise<Client>;
  readonly #stop = new AbortController();
  readonly #forget: () => void;
  #link: Link;
  #users = 0;
  #hasStarted = false;
  #isRetired = false;
  #doubt: { messagesHeard: number; pulse: Promise<unknown> } | undefined;

  constructor(peer: Peer) {
    this.#peer = peer;
    this.#link = peer.newLink();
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
        throw signal?.aborted ? this.#givenUp(client, signal) : this.#failed(error);
      });
    } finally {
      this.#users--;
      if (this.#users === 0 && (this.#isRetired || !this.#hasStarted)) await this.close();
    }
  }

  /** Retires a server that has said nothing since a call was given up. One that was only slow keeps its state. */
  async retireIfHung(): Promise<void> {
    const doubt = this.#doubt;
    if (!doubt) return;
    await doubt.pulse;
    if (this.#link.messagesHeard !== doubt.messagesHeard) return;
    this.#isRetired = true;
    if (this.#users === 0) await this.close();
  }

  async close(): Promise<void> {
    this.#isRetired = true;
    this.#stop.abort(new Misbehaviour('was stopped while it was starting'));
    open.delete(this);
    if (open.size === 0) process.off('beforeExit', closeRemaining);
    await this.#link.close();
    this.#forget();
  }

  async #start(): Promise<Client> {
    const { startTimeoutMs, secrets } = this.#peer;
    const late = `did not answer within ${startTimeoutMs} ms of starting. If it needs longer, raise "startTimeoutMs"`;
    const timer = setTimeout(() => this.#stop.abort(new Misbehaviour(late)), startTimeoutMs);
    try {
      const client = await this.#greet(this.#peer.greeting).catch((error) => this.#greetAgain(error));
      this.#peer.greeting = client.getProtocolEra() === 'modern' ? 'patient' : 'legacy';
      this.#hasStarted = true;
      client.onclose = () => void this.close();
      return client;
    } catch (error) {
      this.#peer.greeting = 'probe';
      await this.close();
      const { code, message } = explain(error, this.#link, secrets);
      throw new EnsayoError(code === 'missing_variable' ? code : 'unreachable', message);
    } finally {
      clearTimeout(timer);
    }
  }

  #greet(greeting: Greeting): Promise<Client> {
    return unlessAborted(greet(this.#link, greeting, this.#peer.startTimeoutMs), this.#stop.signal);
  }

  async #greetAgain(error: unknown): Promise<Client> {
    const greeting = nextGreeting(this.#peer.greeting, error);
    await this.#link.close();
    if (!greeting || this.#stop.signal.aborted) throw error;
    this.#link = this.#peer.newLink();
    return this.#greet(greeting);
  }

  #failed(error: unknown): Error {
    const failure = explain(error, this.#link, this.#peer.secrets);
    // It is not closed yet: other calls under way have to hear for themselves whether they were refused.
    if (failure instanceof SessionExpired) this.#isRetired = true;
    return failure;
  }

  #givenUp(client: Client, signal: AbortSignal): unknown {
    const { messagesHeard } = this.#link;
    if (messagesHeard !== undefined) {
      const options = { timeout: PULSE_MS };
      const pulse = client.getProtocolEra() === 'modern' ? client.discover(options) : client.ping(options);
      this.#doubt = { messagesHeard, pulse: pulse.catch(() => {}) };
    }
    return signal.reason;
  }
}
