/** An MCP server as a connector sees it. It connects at the first call, and again whenever the connection is lost. */

import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import type { Vault } from '../../agent/secrets.ts';
import { withLostAnswer } from '../../context/lost-answer.ts';
import { type AttemptLife, attemptOfStandIn } from '../../context/rehearsal.ts';
import type { Action, McpDefinition } from '../../definitions/connector.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { CallFailure, causeOf, failure } from '../../definitions/failures.ts';
import { isObject, type Json } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { mask, unmask } from '../../definitions/masked-json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Listing } from '../connector.ts';
import { authenticator } from '../http/auth.ts';
import { Connection, type ServerSettings } from './connection.ts';
import { SessionExpired, Unanswered } from './failures.ts';
import { httpLink } from './http-link.ts';
import { listActions } from './listing.ts';
import { outputOf } from './result.ts';
import { StdioLink } from './stdio-link.ts';

const DEFAULT_START_TIMEOUT_MS = 30_000;

/** Holds a connection, and the next one when that can no longer be used. */
interface Slot {
  connection?: Connection;
}

export class McpServer {
  readonly #settings: ServerSettings;
  readonly #sharedSlot: Slot = {};
  readonly #attemptSlots = new WeakMap<AttemptLife, Slot>();

  constructor(definition: McpDefinition, vault: Vault, folder: string) {
    const auth = authenticator(definition.auth, vault);
    this.#settings = {
      secrets: vault.secrets,
      startTimeoutMs: definition.startTimeoutMs ?? DEFAULT_START_TIMEOUT_MS,
      handshake: 'probe',
      newLink: () =>
        definition.command ? new StdioLink(definition, vault, folder) : httpLink(definition, vault, auth),
    };
  }

  /** On a connection of its own, so that a connector which is never called leaves nothing running. */
  list(): Promise<Listing> {
    return retryIfExpired(() => {
      const connection = new Connection(this.#settings);
      return connection
        .use((client) => listActions(client, this.#settings.startTimeoutMs))
        .finally(() => connection.close());
    });
  }

  async call(action: Action, input: Json, signal: AbortSignal): Promise<unknown> {
    const result = await retryIfExpired(() => this.#send(action, input, signal)).catch((error: unknown) => {
      throw signal.aborted ? error : failureOf(action, error);
    });
    return outputOf(unmask(result));
  }

  async close(): Promise<void> {
    await this.#sharedSlot.connection?.close();
  }

  /** A server that is another tool's simulated version may keep state, so each attempt gets its own connection. */
  #slotFor(attempt: AttemptLife | undefined): Slot {
    if (!attempt) return this.#sharedSlot;
    const known = this.#attemptSlots.get(attempt);
    if (known) return known;
    const slot: Slot = {};
    this.#attemptSlots.set(attempt, slot);
    attempt.onClose(async () => slot.connection?.close());
    return slot;
  }

  async #send({ name, input: schema }: Action, input: Json, signal: AbortSignal): Promise<CallToolResult> {
    const attempt = attemptOfStandIn();
    const slot = this.#slotFor(attempt);
    await slot.connection?.retireIfHung();
    signal.throwIfAborted();
    if (attempt?.isClosed) throw failure('mcp.attemptEnded');
    if (!slot.connection?.isUsable) slot.connection = new Connection(this.#settings);
    const params = { name, arguments: isObject(input) ? mask(input) : {} };
    // Given the definition, the SDK needs no list to copy arguments into headers, and never sends a call again.
    const toolDefinition = { name, inputSchema: mask(schema) as Tool['inputSchema'] };
    const options = { signal, timeout: limits.waitMs, toolDefinition };
    return slot.connection.use((client) => client.callTool(params, options), signal);
  }
}

function retryIfExpired<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => (error instanceof SessionExpired ? work() : Promise.reject(error)));
}

function failureOf({ name }: Action, error: unknown): EnsayoError {
  const values = { action: name, cause: causeOf(error) };
  if (error instanceof Unanswered)
    return withLostAnswer(new EnsayoError(error.code, reason('mcp.callUnanswered', values)));
  const code = error instanceof EnsayoError && !(error instanceof CallFailure) ? error.code : 'unreachable';
  return new EnsayoError(code, reason('mcp.callNotMade', values));
}
