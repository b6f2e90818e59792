/** A connector whose actions are the operations of an OpenAPI document. */

import { posix } from 'node:path';
import { expectSecrets, openAddress, type Vault } from '../../agent/secrets.ts';
import type { ReadSetting } from '../../agent/tool.ts';
import type { Action, OpenapiDefinition } from '../../definitions/connector.ts';
import { invalid } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import { isObject } from '../../definitions/json.ts';
import { httpUrl } from '../../network/request.ts';
import type { ConnectorSource } from '../connector.ts';
import { settingFault } from '../http/address.ts';
import { apiClient } from '../http/client.ts';
import { httpEndpoint } from '../http/endpoint.ts';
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
      const listing = listActions(await openDocument(definition, vault, folder), definition);
      return { ...listing, actions: listing.actions.map((action) => withoutKey(action, spec, vault)) };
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
    endpointOf({ request }) {
      const { method, server, path } = isObject(request) ? request : {};
      const address = baseUrl ?? ((read: ReadSetting) => documentsServer(String(server), spec, read));
      return httpEndpoint({ operation: String(method), address, path: String(path), headers, auth }, vault);
    },
  };
}

/** A relative server starts at the document's address. */
export function serverFor(server: string, { spec, baseUrl }: OpenapiDefinition, vault: Vault): URL {
  if (baseUrl) {
    const url = httpUrl(openAddress(vault, baseUrl));
    if (url) return url;
    throw failure('openapi.unusableBaseUrl');
  }
  const url = /[{}]/.test(server)
    ? undefined
    : (httpUrl(server) ?? besideDocument(server, openAddress(vault, spec)));
  if (url) return url;
  throw failure('openapi.serverNotWhole', { server });
}

/** A document may repeat the key of its own address in its server. Actions are saved, so that server is made relative. */
function withoutKey(action: Action, spec: string, vault: Vault): Action {
  const { request } = action;
  if (!isObject(request)) return action;
  const written = String(request.server);
  if (vault.secrets.hideIn(written) === written || /[{}]/.test(written)) return action;
  const document = httpUrl(openAddress(vault, spec));
  const url = document && httpUrl(written, document);
  if (!url || url.origin !== document.origin) return action;
  const server = `./${posix.relative(new URL('.', document).pathname, url.pathname)}${url.search}`;
  return { ...action, request: { ...request, server } };
}

/** If the server has no whole address, the document's address is used to tell it from other servers. */
const documentsServer = (server: string, spec: string, read: ReadSetting): string =>
  (httpUrl(server) ?? besideDocument(server, read(spec).trim()))?.href ?? `${spec} ${server}`;

function besideDocument(server: string, spec: string): URL | undefined {
  const document = httpUrl(spec);
  if (document) return httpUrl(server, new URL(document.pathname, document.origin));
  return server.startsWith('//') ? httpUrl(`https:${server}`) : undefined;
}
