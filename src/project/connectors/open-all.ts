import type { Lock } from '../../definitions/connector.ts';
import { under } from '../../definitions/errors.ts';
import { own } from '../../definitions/json.ts';
import type { ProjectDefinition } from '../../definitions/project.ts';
import type { Origin } from '../origin.ts';
import { type Connector, openConnector } from './connector.ts';

/** A connector that `saved` has no version of is read from its source. */
export async function openConnectors(
  definitions: ProjectDefinition['connectors'],
  origin: Origin,
  saved: Lock['connectors'],
): Promise<Connector[]> {
  const opening = Object.entries(definitions).map(([name, definition]) => {
    const version = own(saved, name);
    return openConnector(
      name,
      definition,
      origin,
      version?.type === definition.type ? version.actions : undefined,
    ).catch((error: unknown) => Promise.reject(under(['connectors', name], error)));
  });
  // All of them end before a failure is reported, so that none is left starting a server.
  await Promise.allSettled(opening);
  return Promise.all(opening);
}
