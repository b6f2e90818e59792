/** The SDK's Streamable HTTP transport, made to end every request that can no longer be answered. */

import { AsyncResource } from 'node:async_hooks';
import { unescape as decode } from 'node:querystring';
import {
  type FetchLike,
  INTERNAL_ERROR,
  isJSONRPCNotification,
  isJSONRPCRequest,
  isJSONRPCResponse,
  type JSONRPCMessage,
  type RequestId,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { openAddress, type Vault } from '../../agent/secrets.ts';
import { onAbort, unlessAborted } from '../../context/abort.ts';
import type { McpDefinition } from '../../definitions/connector.ts';
import { cannotReach } from '../../definitions/failures.ts';
import { parseJson } from '../../definitions/json.ts';
import { english, type Reason, reason } from '../../definitions/reason.ts';
import { httpUrl } from '../../network/request.ts';
import type { Authenticator } from '../http/auth.ts';
import { ServerFault } from './failures.ts';
import { mcpFetch } from './http-fetch.ts';
import { type Link, TOO_LARGE } from './link.ts';

/** How long to wait on a message that needs no answer: a cancellation, or the end of a session. */
const BEST_EFFORT_MS = 2000;

export function httpLink(definition: McpDefinition, vault: Vault, auth: Authenticator): Link {
  const url = httpUrl(openAddress(vault, definition.url ?? ''));
  if (!url) throw cannotReach('mcp.urlNotHttp');
  const subject = reason('mcp.serverAt', { origin: url.origin });
  const headers = { ...takeUser(url), ...definition.headers };
  const onStream = (body: unknown): void => link.expectStream(idIn(body));
  const onTooLarge = (body: unknown): void => link.giveUp(idIn(body), TOO_LARGE);
  // Bound, so that a rehearsal's session ends with the rehearsal's header too, whoever closes it.
  const fetch = AsyncResource.bind(mcpFetch({ subject, headers, auth, vault, onStream, onTooLarge }));
  const link = new HttpLink(url, subject, fetch);
  return link;
}

function idIn(body: unknown): RequestId | undefined {
  const request = parseJson(String(body));
  return isJSONRPCRequest(request) ? request.id : undefined;
}

/** Moves a user and password from the address to a header, as `fetch` wants them. */
function takeUser(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const user = Buffer.from(decode(`${url.username}:${url.password}`)).toString('base64');
  url.username = '';
  url.password = '';
  return { authorization: `Basic ${user}` };
}

class HttpLink extends StreamableHTTPClientTransport implements Link {
  readonly subject: Reason;
  /** The requests that await their answers, by id. */
  readonly #waiting = new Map<unknown, { stop: AbortController; hasStream: boolean }>();
  #closing: Promise<void> | undefined;

  constructor(url: URL, subject: Reason, fetch: FetchLike) {
    super(url, { fetch });
    this.subject = subject;
    // The client calls this handler before its own. Some servers leave a stream open after its answer.
    this.onmessage = (message) => isJSONRPCResponse(message) && this.#release(message.id);
  }

  override async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (isJSONRPCNotification(message) && message.method === 'notifications/cancelled') {
      const sending = super.send(message, { requestSignal: abortedAfter(BEST_EFFORT_MS) });
      return sending.finally(() => this.#release(message.params?.requestId));
    }
    if (!isJSONRPCRequest(message)) return super.send(message, options);

    const { id } = message;
    const request = { stop: new AbortController(), hasStream: false };
    this.#waiting.set(id, request);
    onAbort(options?.requestSignal, () => this.#release(id));
    try {
      await super.send(message, {
        ...options,
        requestSignal: request.stop.signal,
        onRequestStreamEnd: () => this.giveUp(id, reason('mcp.streamBroke')),
      });
    } catch (error) {
      this.#release(id);
      throw error;
    }
    if (!request.hasStream) this.giveUp(id, reason('mcp.endedWithoutAnswer'));
  }

  expectStream(id: RequestId | undefined): void {
    const request = this.#waiting.get(id);
    if (request) request.hasStream = true;
  }

  /** Fails a request now, where the SDK would wait for its time limit. The `ServerFault` marks the error as Ensayo's. */
  giveUp(id: RequestId | undefined, fault: Reason): void {
    if (!this.#waiting.has(id)) return;
    this.onmessage?.({
      jsonrpc: '2.0',
      id,
      error: { code: INTERNAL_ERROR, message: english(fault), data: new ServerFault(fault) },
    });
  }

  override close(): Promise<void> {
    this.#closing ??= unlessAborted(this.terminateSession(), abortedAfter(BEST_EFFORT_MS))
      .catch(() => {})
      .then(() => super.close());
    return this.#closing;
  }

  #release(id: unknown): void {
    this.#waiting.get(id)?.stop.abort();
    this.#waiting.delete(id);
  }
}

/** `AbortSignal.timeout` can be collected as garbage before it fires, once it is combined with another. */
function abortedAfter(waitMs: number): AbortSignal {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), waitMs).unref();
  return controller.signal;
}
