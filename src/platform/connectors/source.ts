/** A connector's source: reading its actions, and where its calls go. */
import type { Action, ConnectorDefinition, LockedConnector } from '../../definitions/connector.ts';
import { mapProblems } from '../../definitions/errors.ts';
import { isObject, toJson } from '../../definitions/json.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import { httpUrl } from '../../network/request.ts';
import { type Connector, openConnector } from '../../project/connectors/connector.ts';
import { sourceHash } from '../../project/connectors/saved-version.ts';
import { definitionOf, type Entry } from '../entries/entry.ts';
import { serverAddress } from '../entries/recipients.ts';
import { UPLOAD } from '../entries/references.ts';
import { withDocument } from '../files/uses.ts';
import type { Platform } from '../platform.ts';
import type { Workspace } from '../workspace/workspace.ts';

export type ConnectorEntry = Entry<'connectors'>;

/**
 * The actions that the source has now, as the entry's next version, with a warning for each that was skipped.
 * It waits for the network.
 */
export async function readSource(
  platform: Platform,
  workspace: Workspace,
  entry: ConnectorEntry,
): Promise<{ source: LockedConnector; warnings: ReasonOrText[] }> {
  const definition = definitionOf(entry);
  const isOpenapi = definition.type === 'openapi';
  async function list(from: ConnectorDefinition): Promise<Pick<Connector, 'actions' | 'warnings'>> {
    const { actions, warnings } = await openConnector(entry.name, from, workspace.origin);
    return toJson({ actions, warnings }) as unknown as Connector;
  }
  const listing =
    isOpenapi && definition.spec.startsWith(UPLOAD)
      ? withDocument(platform, workspace, definition.spec, (spec) => list({ ...definition, spec }))
      : list(definition);
  const { actions, warnings } = await listing.catch((error: unknown) => {
    const field = isOpenapi ? 'spec' : definition.command ? 'command' : 'url';
    throw mapProblems(error, ({ path, message }) => ({ path: path.length > 0 ? path : [field], message }));
  });
  const version = (entry.source?.version ?? 0) + 1;
  return { source: { type: definition.type, source: sourceHash(definition), version, actions }, warnings };
}

/** Whether its settings now name a different source from the one that its version was read from. */
export const isOutdated = (entry: ConnectorEntry): boolean =>
  entry.subscription === undefined &&
  entry.source?.source !== sourceHash(entry.settings as unknown as ConnectorDefinition);

export const LOOK_FOR_A_VERSION = reason('connectors.lookForVersion');

/** Undefined if it cannot be called at any address. */
export function addressOf(definition: ConnectorDefinition, { request }: Action): URL | undefined {
  if (definition.type === 'mcp') return httpUrl(definition.url ?? '');
  return serverAddress(isObject(request) ? String(request.server) : '', definition);
}

/** The servers that are sent its credentials. */
export const serversOf = (definition: ConnectorDefinition, actions: readonly Action[]): string[] =>
  [...new Set(actions.flatMap((action) => addressOf(definition, action)?.origin ?? []))].sort();
