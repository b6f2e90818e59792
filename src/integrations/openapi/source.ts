import type { Vault } from '../../agent/secrets.ts';
import type { OpenapiDefinition } from '../../definitions/openapi.ts';
import type { ConnectorSource } from '../connector.ts';

/** Relative paths start at `folder`. */
export function openapiSource(
  _definition: OpenapiDefinition,
  _vault: Vault,
  _folder: string,
): ConnectorSource {
  throw new Error('Not built yet.');
}
