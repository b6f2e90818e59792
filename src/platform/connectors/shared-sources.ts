/**
 * An organisation's tools are built anew after every change, but an MCP server's process or session should last.
 * So each connector has one shared source, which is closed when it is replaced or has been idle.
 */

import type { Secrets } from '../../agent/secrets.ts';
import { attemptOfStandIn } from '../../context/rehearsal.ts';
import type { ConnectorDefinition, McpDefinition } from '../../definitions/connector.ts';
import { EnsayoError, reasonOf, withinAsync } from '../../definitions/errors.ts';
import { toJson } from '../../definitions/json.ts';
import { english } from '../../definitions/reason.ts';
import type { ConnectorSource } from '../../integrations/connector.ts';
import { mcpSource } from '../../integrations/mcp/source.ts';
import { type Connector, openConnector } from '../../project/connectors/connector.ts';
import { outdated } from '../../project/connectors/saved-version.ts';
import type { Origin } from '../../project/origin.ts';
import { hashOf } from '../store/hash.ts';
import type { Snapshot } from '../workspace/snapshot.ts';
import { type ConnectorEntry, isOutdated, LOOK_FOR_A_VERSION } from './source.ts';

const IDLE_MS = 5 * 60_000;
const MOST_IDLE = 64;

interface Shared {
  key: string;
  entryId: string;
  /** A hash of the settings with which it connects. */
  connection: string;
  source: ConnectorSource;
  /** The tokens that the source fetches are added to these secrets, and not to those of a later workspace. */
  secrets: Secrets;
  calls: number;
  isReplaced?: boolean;
  timer?: NodeJS.Timeout;
}

/** The open sources, in the order in which they were last called. */
const open = new Map<string, Shared>();

const connectionOf = ({ command, env, url, headers, auth, startTimeoutMs }: McpDefinition): string =>
  hashOf([command, env, url, headers, auth, startTimeoutMs]);

/** Opens each connector at its accepted version. No source is touched before an action is really called. */
export function connectorsIn({ entries }: Snapshot, origin: Origin): Promise<Connector[]> {
  async function open(entry: ConnectorEntry): Promise<Connector> {
    // A snapshot's settings are parsed already, and may hold lost references, which no schema accepts.
    const definition = entry.settings as unknown as ConnectorDefinition;
    const connector = await withinAsync(['connectors', entry.name], () =>
      openConnector(entry.name, definition, origin, entry.source?.actions ?? []),
    );
    if (definition.type !== 'mcp')
      return isOutdated(entry) ? outdated(connector, LOOK_FOR_A_VERSION) : connector;
    const { source } = connector;
    const shared = sharedCall(entry.id, definition, origin);
    // A shared source is replaced when idle, which would lose the state of an attempt that is still under way.
    const call: ConnectorSource['call'] = (...given) => (attemptOfStandIn() ? source.call : shared)(...given);
    return { ...connector, source: { ...source, call } };
  }
  return Promise.all(
    entries.filter((entry): entry is ConnectorEntry => entry.kind === 'connectors').map(open),
  );
}

function sharedCall(entryId: string, definition: McpDefinition, origin: Origin): ConnectorSource['call'] {
  const connection = connectionOf(definition);
  const key = hashOf([entryId, connection, origin.guard, origin.folder]);
  return async (action, input, signal) => {
    const shared: Shared = open.get(key) ?? {
      key,
      entryId,
      connection,
      secrets: origin.secrets,
      calls: 0,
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
      const message = shared.secrets.hideInReason(reasonOf(error));
      throw error instanceof EnsayoError ? new EnsayoError(error.code, message) : new Error(english(message));
    } finally {
      if (--shared.calls === 0) markIdle(shared);
    }
  };
}

/** After a connector has been saved as `definition`, or deleted. Other processes close theirs once it is idle. */
export function closeReplaced(entryId: string, definition?: ConnectorDefinition): void {
  const latest = definition?.type === 'mcp' && connectionOf(definition);
  for (const shared of open.values()) {
    if (shared.entryId !== entryId) continue;
    shared.isReplaced = shared.connection !== latest;
    if (shared.isReplaced && shared.calls === 0) close(shared);
  }
}

function markIdle(shared: Shared): void {
  if (shared.isReplaced) close(shared);
  else shared.timer = setTimeout(close, IDLE_MS, shared).unref();
  const idle = [...open.values()].filter(({ calls }) => calls === 0);
  for (const oldest of idle.slice(0, -MOST_IDLE)) close(oldest);
}

function close({ key, timer, source }: Shared): void {
  clearTimeout(timer);
  open.delete(key);
  // Nothing more can be done if the server does not close.
  source.close?.().catch(() => {});
}
