/** A model's server, read from its settings only when it is first needed. */

import type { IncomingMessage } from 'node:http';
import {
  expectSecrets,
  openAddress,
  openHeaders,
  openSecret,
  openWholeAddress,
  type Vault,
} from '../../agent/secrets.ts';
import type { AddressGuard } from '../../definitions/address-guard.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import type { RemoteDefinition } from '../../definitions/model.ts';
import { reason } from '../../definitions/reason.ts';
import { httpUrl, send } from '../../network/request.ts';
import { notReached } from './failures.ts';
import { type Service, services } from './services.ts';

export interface ModelVault extends Vault {
  /** The value of an environment variable. Empty when it is not set. */
  variable(name: string): string;
}

export interface ModelEndpoint {
  url: URL;
  model: string;
  headers: Record<string, string>;
  guard: AddressGuard | undefined;
}

/** Announces the model's secrets, and gives the function that opens its endpoint. */
export function endpointOf(definition: RemoteDefinition, vault: ModelVault): () => ModelEndpoint {
  expectSecrets(vault, { address: definition.baseUrl, headers: definition.headers });
  vault.secrets.expect(() => openKey(definition, vault));
  let opened: ModelEndpoint | undefined;
  return () => (opened ??= openEndpoint(definition, vault));
}

function openKey({ provider, apiKey }: RemoteDefinition, vault: ModelVault): string {
  if (apiKey !== undefined) return openSecret(vault, apiKey).trim();
  const keys = services[provider].keyVariables.map((name) => vault.secrets.add(vault.variable(name)).trim());
  return keys.find(Boolean) ?? '';
}

function openEndpoint(definition: RemoteDefinition, vault: ModelVault): ModelEndpoint {
  const service = services[definition.provider];
  const model = vault.expand(definition.model);
  const url = openUrl(definition, service, vault);
  const key = openKey(definition, vault);
  if (!key && service.needsKey && url.origin === service.address?.usual && !definition.headers) {
    // A server's environment is not the organisation's.
    const message = vault.guard
      ? reason('models.noKey', { model })
      : reason('models.noKeyOrVariable', { model, variable: service.keyVariables.slice(0, 1) });
    throw new EnsayoError('missing_variable', message);
  }
  const keyHeader: Record<string, string> = service.keyHeader
    ? { [service.keyHeader]: key }
    : { authorization: `Bearer ${key}` };
  const headers = {
    'content-type': 'application/json',
    ...(key && keyHeader),
    ...openHeaders(vault, definition.headers),
  };
  return { url, model, headers, guard: vault.guard };
}

function openUrl({ baseUrl, model }: RemoteDefinition, service: Service, vault: ModelVault): URL {
  const url = httpUrl(baseUrl ? openAddress(vault, baseUrl) : addressFromEnvironment(service, vault));
  if (!url) {
    const message = baseUrl
      ? reason('models.urlNotHttp', { model })
      : reason('models.variableNotHttp', { model, variable: service.address?.variable ?? '' });
    throw new EnsayoError('invalid_address', message);
  }
  url.pathname = service.path(url.pathname.replace(/\/+$/, ''));
  return url;
}

export function addressFromEnvironment({ address }: Service, vault: ModelVault): string {
  if (!address) return '';
  const given = vault.variable(address.variable).trim();
  if (!given) return address.usual;
  const { protocol, port } = new URL(address.usual);
  // OLLAMA_HOST is often a host alone, with or without a port.
  if (!given.includes('/')) return `${protocol}//${given}${port && !/:\d+$/.test(given) ? `:${port}` : ''}`;
  return openWholeAddress(vault.secrets, given);
}

export function post(
  { url, headers, guard }: ModelEndpoint,
  body: string,
  signal: AbortSignal | undefined,
  silenceMs: number,
): Promise<IncomingMessage> {
  return send({ url, method: 'POST', headers, body, signal, silenceMs, guard }).catch((error: unknown) => {
    throw notReached(error);
  });
}
