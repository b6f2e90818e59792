/** Opens connectors at their saved versions, which may be of another source than the project now names. */

import type { ConnectorDefinition, Lock } from '../../definitions/connector.ts';
import { EnsayoError, withinAsync } from '../../definitions/errors.ts';
import { own, writeJson } from '../../definitions/json.ts';
import type { ProjectDefinition } from '../../definitions/project.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { shortHash } from '../../integrations/unique-names.ts';
import type { Origin } from '../origin.ts';
import { type Connector, openConnector } from './connector.ts';

/** A hash of the setting that names the source, as it is written, so that no variable is read. */
export function sourceHash(definition: ConnectorDefinition): string {
  const setting = definition.type === 'openapi' ? definition.spec : (definition.command ?? definition.url);
  return shortHash(writeJson(setting ?? ''), 16);
}

/**
 * For a connector that now names another source than its saved version came from. A saved OpenAPI action holds
 * the earlier document's server, which may be the very one that the change was meant to avoid.
 */
export function outdated(connector: Connector, remedy: ReasonOrText = reason('projects.runSync')): Connector {
  const { name, definition, source } = connector;
  const message = reason('projects.versionOutdated', { connector: name, remedy });
  const usesSavedServer = definition.type === 'openapi' && definition.baseUrl === undefined;
  const refuse = (): Promise<never> => Promise.reject(new EnsayoError('unreachable', message));
  return {
    ...connector,
    warnings: [message],
    source: usesSavedServer ? { ...source, call: refuse } : source,
  };
}

/** A connector that `saved` has no version of is read from its source. */
export async function openConnectors(
  definitions: ProjectDefinition['connectors'],
  origin: Origin,
  saved: Lock['connectors'],
): Promise<Connector[]> {
  const opening = Object.entries(definitions).map(async ([name, definition]) => {
    const entry = own(saved, name);
    const version = entry?.type === definition.type ? entry : undefined;
    const connector = await withinAsync(['connectors', name], () =>
      openConnector(name, definition, origin, version?.actions),
    );
    return version && version.source !== sourceHash(definition) ? outdated(connector) : connector;
  });
  // All of them end before a failure is reported, so that none is left starting a server.
  await Promise.allSettled(opening);
  return Promise.all(opening);
}
