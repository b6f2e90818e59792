/**
 * Assemblies come and go with every change in an organisation, and an MCP server's process or session must not.
 * So all of them call through one source for each connector, which closes when it is replaced or idle.
 */
import type { Secrets } from '../../agent/secrets.ts';
import type { ConnectorDefinition } from '../../definitions/connector.ts';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { toJson } from '../../definitions/json.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';
import type { ConnectorSource } from '../../integrations/connector.ts';
import { mcpSource } from '../../integrations/mcp/source.ts';
import type { Origin } from '../../project/origin.ts';
import { hashOf } from '../store/hash.ts';

const IDLE_MS = 5 * 60_000;
const MOST_IDLE = 64;

interface Shared {
  key: string;
  entryId: string;
  /** A hash of the settings with which it connects. */
  connection: string;
  source: ConnectorSource;
  /** These come to know the tokens that it fetches, as those of a later workspace do not. */
  secrets: Secrets;
  calls: number;
  isReplaced?: boolean;
  timer?: NodeJS.Timeout;
}

/** The one that was called last comes last. */
const open = new Map<string, Shared>();

const connectionOf = ({ command, env, url, headers, auth, startTimeoutMs }: McpDefinition): string =>
  hashOf([command, env, url, headers, auth, startTimeoutMs]);

export function sharedCall(
  entryId: string,
  definition: McpDefinition,
  origin: Origin,
): ConnectorSource['call'] {
  const connection = connectionOf(definition);
  const key = hashOf([entryId, connection, origin.guard, origin.folder]);
  return async (action, input, signal) => {
    const shared: Shared = open.get(key) ?? {
      ...{ key, entryId, connection, secrets: origin.secrets, calls: 0 },
      source: mcpSource(definition, origin, origin.folder),
    };
    open.delete(key);
    open.set(key, shared);
    clearTimeout(shared.timer);
    shared.calls++;
    try {
      return shared.secrets.hideInJson(toJson(await shared.source.call(action, input, signal)));
    } catch (error) {
      if (signal.aborted) throw error;
      const message = shared.secrets.hideIn(messageOf(error));
      throw error instanceof EnsayoError ? new EnsayoError(error.code, message) : new Error(message);
    } finally {
      if (--shared.calls === 0) rest(shared);
    }
  };
}

/** After a connector has been saved as `definition`, or deleted. Another process finds out by going idle. */
export function closeReplaced(entryId: string, definition?: ConnectorDefinition): void {
  const latest = definition?.type === 'mcp' && connectionOf(definition);
  for (const shared of open.values()) {
    if (shared.entryId !== entryId) continue;
    shared.isReplaced = shared.connection !== latest;
    if (shared.isReplaced && shared.calls === 0) close(shared);
  }
}

function rest(shared: Shared): void {
  if (shared.isReplaced) close(shared);
  else shared.timer = setTimeout(close, IDLE_MS, shared).unref();
  const idle = [...open.values()].filter(({ calls }) => calls === 0);
  for (const oldest of idle.slice(0, -MOST_IDLE)) close(oldest);
}

function close({ key, timer, source }: Shared): void {
  clearTimeout(timer);
  open.delete(key);
  // Nothing more can be done about a server that does not take its leave.
  source.close?.().catch(() => {});
}
