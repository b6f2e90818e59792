/** Small OpenAPI documents, connected to a server on loopback. */
import { join, resolve } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { defineConnector } from '../src/index.ts';
import { folderWith } from './cli.ts';
import { httpServer } from './servers.ts';

export const TEXT = { type: 'string' };
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
export const content = (schema, type = 'application/json', more = {}) => ({
  content: { [type]: { schema, ...more } },
});

const info = { title: 'Test', version: '1' };
export const v3 = (paths, schemas = {}, more = {}) => ({
  openapi: '3.0.3',
  info,
  paths,
  components: { schemas },
  ...more,
});
export const v2 = (paths, more = {}) => ({ swagger: '2.0', info, paths, ...more });

/** The paths of a document whose one operation is called "it". */
export const only = (operation, method = 'post', path = '/it') => ({
  [path]: { [method]: { operationId: 'it', ...operation } },
});

/** `document` is text or a value; `files` lie beside it. With `spec`, it is not used. */
export async function connect(document, { files, respond, allowRefs, ...settings } = {}) {
  const api = await httpServer(respond);
  const { folder } = folderWith({ 'api/spec.yaml': document ?? '', ...files });
  const warnings = [];
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation((warning) => warnings.push(warning));
  onTestFinished(() => spy.mockRestore());
  const list = await defineConnector({
    name: 'api',
    type: 'openapi',
    prefix: '',
    spec: join(folder, 'api/spec.yaml'),
    baseUrl: api.url,
    allowRefs: allowRefs?.map((place) => (place.startsWith('http') ? place : resolve(folder, place))),
    ...settings,
  });
  const tools = Object.fromEntries(list.map((tool) => [tool.name, tool]));
  /** Calls an action, and gives the request that the server got. */
  const send = (input, name = 'it') => tools[name].run(input).then(() => api.requests.at(-1));
  return { ...api, tools, names: list.map(({ name }) => name), warnings, send, input: tools.it?.input.json };
}
