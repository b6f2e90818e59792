/** A tool that calls an HTTP API. */

import { openAddress, type Vault } from '../../agent/secrets.ts';
import { Shape } from '../../agent/shape.ts';
import type { Tool } from '../../agent/tool.ts';
import { invalid } from '../../definitions/errors.ts';
import { isObject, type Json, type JsonObject, writeJson } from '../../definitions/json.ts';
import { noSuchName } from '../../definitions/names.ts';
import { reason } from '../../definitions/reason.ts';
import type { HttpToolDefinition } from '../../definitions/tool.ts';
import { headerText } from '../../definitions/tool-face.ts';
import type { JsonSchema } from '../../definitions/values.ts';
import { addToQuery, asForm, fillAddress, placeholdersIn, settingFault } from './address.ts';
import { type ApiRequest, apiClient, type FixedParts, SAFE_METHODS } from './client.ts';

/** Nothing is read from `vault`, and no connection is made, before the first call. */
export function apiCaller(
  definition: HttpToolDefinition,
  input: JsonSchema | undefined,
  vault: Vault,
): Tool['execute'] {
  checkDefinition(definition, input);
  const { url, method, headers, auth, readOnly = false } = definition;
  const callApi = apiClient({ address: url, headers, auth }, vault);

  return (value, { signal }) => {
    const args = isObject(value) ? value : { input: value };
    const build = (fixed: FixedParts): ApiRequest => buildRequest(definition, args, fixed, vault);
    return callApi({ method, readOnly, signal, build });
  };
}

function checkDefinition(
  { url, query = [], headers = {} }: HttpToolDefinition,
  input: JsonSchema | undefined,
): void {
  const fault = settingFault(url);
  if (fault) throw invalid(['url'], fault);
  const names = input ? Shape.of(input).propertyNames : ['input'];
  for (const [key, used] of Object.entries({ url: placeholdersIn(url), query })) {
    const stray = used.find((name) => !names.includes(name));
    if (stray) throw invalid([key], noSuchName('argument', stray, names));
  }
  for (const [header, value] of Object.entries(headers)) {
    const used = placeholdersIn(headerText(value)).find((name) => names.includes(name));
    if (used)
      throw invalid(
        ['headers', header],
        reason('integrations.argumentInHeader', { placeholder: `{${used}}` }),
      );
  }
}

function buildRequest(
  definition: HttpToolDefinition,
  args: JsonObject,
  fixed: FixedParts,
  vault: Vault,
): ApiRequest {
  const { method, query = [] } = definition;
  const template = openAddress(vault, definition.url);
  const encoding = definition.body ?? (SAFE_METHODS.has(method) || method === 'DELETE' ? undefined : 'json');
  const inAddress = placeholdersIn(template);
  const others = Object.entries(args).filter(([name]) => !inAddress.includes(name));
  const goesInQuery = ([name]: [string, Json]): boolean => !encoding || query.includes(name);
  const fields = Object.fromEntries(others.filter((entry) => !goesInQuery(entry)));

  const url = fillAddress(template, args);
  addToQuery(url, fixed.query);
  addToQuery(url, Object.fromEntries(others.filter(goesInQuery)));
  if (!encoding) return { url, headers: fixed.headers };
  const [contentType, body] =
    encoding === 'form'
      ? ['application/x-www-form-urlencoded', asForm(fields)]
      : ['application/json', writeJson(fields)];
  return { url, headers: { 'content-type': contentType, ...fixed.headers }, body };
}
