/** What a person is shown before accepting a connector's next version. */

import { isDeepStrictEqual } from 'node:util';
import { Secrets } from '../../agent/secrets.ts';
import type { VersionChanges } from '../../definitions/api/connectors.ts';
import { own } from '../../definitions/json.ts';
import { changesIn } from '../../project/connectors/changes.ts';
import { isReadOnly, openConnector } from '../../project/connectors/connector.ts';
import { definitionOf } from '../entries/entry.ts';
import { type ConnectorEntry, serversOf } from './source.ts';

/** Compares what is stored, without contacting the connector's source. */
export async function changesBetween(
  earlier: ConnectorEntry | undefined,
  next: ConnectorEntry,
): Promise<VersionChanges> {
  const [before, after] = [definitionOf(earlier ?? next), definitionOf(next)];
  const { actions = [], version = 1 } = next.source ?? {};
  const origin = { secrets: new Secrets(), expand: (setting: string) => setting, folder: '' };
  const connector = await openConnector(next.name, after, origin, actions);
  const { added, removed, changed, madeReal } = changesIn(connector, earlier?.source, before);

  const isNew = new Set(added);
  const settingsByAction = actions.map((action) => ({
    name: action.name,
    was: { ...own(before.actions, action.name), readOnly: isReadOnly(before, action) },
    is: { ...own(after.actions, action.name), readOnly: isReadOnly(after, action) },
  }));
  const withNewSettings = settingsByAction.filter(
    ({ name, was, is }) =>
      !isNew.has(name) && (was.readOnly !== is.readOnly || was.description !== is.description),
  );
  const simulations = [
    { action: null, from: before.defaultSimulation ?? null, to: after.defaultSimulation ?? null },
    ...settingsByAction.map(({ name, was, is }) => ({
      action: name,
      from: was.simulation ?? null,
      to: is.simulation ?? null,
    })),
  ];
  const servers = serversOf(after, actions);
  const known = earlier ? serversOf(before, earlier.source?.actions ?? []) : servers;
  return {
    version,
    added,
    removed,
    changed: [...new Set([...changed, ...withNewSettings.map(({ name }) => name)])],
    madeReal,
    simulations: simulations.filter(({ from, to }) => !isDeepStrictEqual(from, to)),
    servers,
    newServers: servers.filter((server) => !known.includes(server)),
  };
}
