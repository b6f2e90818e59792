/** Whether a saved version is still that of the source which the project names. */
import { createHash } from 'node:crypto';
import type { ConnectorDefinition } from '../../definitions/connector.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { Connector } from './connector.ts';

/** A hash of the setting that names the source, as it is written, so that no variable is read. */
export function sourceHash(definition: ConnectorDefinition): string {
  const setting = definition.type === 'openapi' ? definition.spec : (definition.command ?? definition.url);
  return createHash('sha256')
    .update(writeJson(setting ?? ''))
    .digest('hex')
    .slice(0, 16);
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
