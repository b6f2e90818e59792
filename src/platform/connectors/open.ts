import { attemptOfStandIn } from '../../context/rehearsal.ts';
import type { ConnectorDefinition } from '../../definitions/connector.ts';
import { withinAsync } from '../../definitions/errors.ts';
import type { ConnectorSource } from '../../integrations/connector.ts';
import { type Connector, openConnector } from '../../project/connectors/connector.ts';
import { outdated } from '../../project/connectors/saved-version.ts';
import type { Origin } from '../../project/origin.ts';
import type { Snapshot } from '../workspace/snapshot.ts';
import { sharedCall } from './shared-sources.ts';
import { type ConnectorEntry, isOutdated, LOOK_FOR_A_VERSION } from './source.ts';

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
