import type { Lock } from '../../definitions/connector.ts';
import { under } from '../../definitions/errors.ts';
import { own } from '../../definitions/json.ts';
import type { ProjectDefinition } from '../../definitions/project.ts';
import type { Origin } from '../origin.ts';
import { type Connector, openConnector } from './connector.ts';
import { outdated, sourceHash } from './saved-version.ts';

/** A connector that `saved` has no version of is read from its source. */
export async function openConnectors(
  definitions: ProjectDefinition['connectors'],
  origin: Origin,
  saved: Lock['connectors'],
): Promise<Connector[]> {
  const opening = Object.entries(definitions).map(async ([name, definition]) => {
    const entry = own(saved, name);
    const version = entry?.type === definition.type ? entry : undefined;
    const connector = await openConnector(name, definition, origin, version?.actions).catch(
      (error: unknown) => {
        throw under(['connectors', name], error);
      },
    );
    return version && version.source !== sourceHash(definition) ? outdated(connector) : connector;
  });
  // All of them end before a failure is reported, so that none is left starting a server.
  await Promise.allSettled(opening);
  return Promise.all(opening);
}
