/** An MCP server as a connector sees it: there when it is called, however often it has to be reached anew. */
import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import type { Vault } from '../../agent/secrets.ts';
import { withLostAnswer } from '../../context/lost-answer.ts';
import { type AttemptLife, attemptOfStandIn } from '../../context/rehearsal.ts';
import type { Action } from '../../definitions/action.ts';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { isObject, type Json } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { mask, unmask } from '../../definitions/masked-json.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import type { Listing } from '../connector.ts';
import { authenticator } from '../http/auth.ts';
import { Connection, type Peer } from './connection.ts';
import { SessionExpired, Unanswered } from './failures.ts';
import { httpLink } from './http-link.ts';
import { listActions } from './listing.ts';
import { outputOf } from './result.ts';
import { StdioLink } from './stdio-link.ts';

const DEFAULT_START_TIMEOUT_MS = 30_000;

/** Holds a connection, and the next one when that can no longer be used. */
interface Line {
  connection?: Connection;
}

export class McpServer {
  readonly #peer: Peer;
  readonly #sharedLine: Line = {};
  readonly #attemptLines = new WeakMap<AttemptLife, Line>();

  constructor(definition: McpDefinition, vault: Vault, folder: string) {
    const auth = authenticator(definition.auth, vault);
    this.#peer = {
      secrets: vault.secrets,
      startTimeoutMs: definition.startTimeoutMs ?? DEFAULT_START_TIMEOUT_MS,
      greeting: 'probe',
      newLink: () =>
        definition.command ? new StdioLink(definition, vault, folder) : httpLink(definition, vault, auth),
    };
  }

  /** On a connection of its own, so that a connector which is never called leaves nothing running. */
  list(): Promise<Listing> {
    return againIfExpired(() => {
      const connection = new Connection(this.#peer);
      return connection
        .use((client) => listActions(client, this.#peer.startTimeoutMs))
        .finally(() => connection.close());
    });
  }

  async call(action: Action, input: Json, signal: AbortSignal): Promise<unknown> {
    const result = await againIfExpired(() => this.#send(action, input, signal)).catch((error: unknown) => {
      throw signal.aborted ? error : failureOf(action, error);
    });
    return outputOf(unmask(result));
  }

  async close(): Promise<void> {
    await this.#sharedLine.connection?.close();
  }

  /** A server that answers for another is simulated state, which attempts never share. */
  #lineFor(attempt: AttemptLife | undefined): Line {
    if (!attempt) return this.#sharedLine;
    const known = this.#attemptLines.get(attempt);
    if (known) return known;
    const line: Line = {};
    this.#attemptLines.set(attempt, line);
    attempt.onClose(async () => line.connection?.close());
    return line;
  }

  async #send({ name, input: schema }: Action, input: Json, signal: AbortSignal): Promise<CallToolResult> {
    const attempt = attemptOfStandIn();
    const line = this.#lineFor(attempt);
    await line.connection?.retireIfHung();
    signal.throwIfAborted();
    if (attempt?.isClosed) throw new Error('The attempt has ended.');
    if (!line.connection?.isUsable) line.connection = new Connection(this.#peer);
    const params = { name, arguments: isObject(input) ? mask(input) : {} };
    // Given the definition, the SDK needs no list to copy arguments into headers, and never sends a call again.
    const toolDefinition = { name, inputSchema: mask(schema) as Tool['inputSchema'] };
    const options = { signal, timeout: limits.waitMs, toolDefinition };
    return line.connection.use((client) => client.callTool(params, options), signal);
  }
}

function againIfExpired<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => (error instanceof SessionExpired ? work() : Promise.reject(error)));
}

function failureOf({ name }: Action, error: unknown): EnsayoError {
  const lead =
    error instanceof Unanswered
      ? `"${name}" got no answer, and was not tried again.`
      : `"${name}" could not be called.`;
  const failure = new EnsayoError(
    error instanceof EnsayoError ? error.code : 'unreachable',
    `${lead} ${messageOf(error)}`,
  );
  return error instanceof Unanswered ? withLostAnswer(failure) : failure;
}
