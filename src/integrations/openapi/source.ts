/** A connector whose actions are the operations of an OpenAPI document. */
import { expectSecrets, openAddress, type Vault } from '../../agent/secrets.ts';
import { invalid } from '../../definitions/errors.ts';
import { isObject } from '../../definitions/json.ts';
import type { OpenapiDefinition } from '../../definitions/openapi.ts';
import { httpUrl } from '../../network/request.ts';
import type { ConnectorSource } from '../connector.ts';
import { settingFault } from '../http/address.ts';
import { apiClient } from '../http/client.ts';
import { buildRequest } from './call/request.ts';
import { recipeOf } from './recipe.ts';

/** Relative paths start at `folder`. */
export function openapiSource(definition: OpenapiDefinition, vault: Vault, folder: string): ConnectorSource {
  const { spec, specHeaders, baseUrl, headers, auth } = definition;
  const fault = baseUrl && settingFault(baseUrl);
  if (fault) throw invalid(['baseUrl'], fault);
  expectSecrets(vault, { address: spec, headers: specHeaders });
  const callApi = apiClient({ address: baseUrl, headers, auth }, vault);

  return {
    async list() {
      const [{ openDocument }, { listActions }] = await Promise.all([
        import('./document/open.ts'),
        import('./actions/list.ts'),
      ]);
      return listActions(await openDocument(definition, vault, folder), definition);
    },
    async call(action, input, signal) {
      const recipe = recipeOf(action);
      const server = serverFor(recipe.server, definition, vault);
      const args = isObject(input) ? input : {};
      return callApi({
        method: recipe.method,
        readOnly: action.readOnly,
        signal,
        build: (fixed) => buildRequest(recipe, server, args, fixed),
      });
    },
  };
}

/** A relative server starts at the document's address. */
export function serverFor(server: string, { spec, baseUrl }: OpenapiDefinition, vault: Vault): URL {
  if (baseUrl) {
    const url = httpUrl(openAddress(vault, baseUrl));
    if (url) return url;
    throw new Error('Its "baseUrl" cannot be used. Give a whole address, starting with http:// or https://.');
  }
  const url = /[{}]/.test(server)
    ? undefined
    : (httpUrl(server) ?? besideDocument(server, openAddress(vault, spec)));
  if (url) return url;
  throw new Error(
    `The document's server, "${server}", is not a whole address. Set "baseUrl" on the connector.`,
  );
}

function besideDocument(server: string, spec: string): URL | undefined {
  const document = httpUrl(spec);
  if (document) return httpUrl(server, new URL(document.pathname, document.origin));
  return server.startsWith('//') ? httpUrl(`https:${server}`) : undefined;
}
