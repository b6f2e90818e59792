import { readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { connect, content, object, only, ref, TEXT, v2, v3 } from '../../../test/openapi-documents.ts';
import { closedUrl, httpServer, sendJson } from '../../../test/servers.ts';

const GET = only({}, 'get');
const redirect = (response, location) => response.writeHead(302, { location }).end();

describe('servers', () => {
  /** One server has the document at /docs/api.json, and is the API too. */
  async function served(documentFor, settings = {}) {
    const server = await httpServer(({ url, headers }, response) =>
      sendJson(response, url.startsWith('/docs/api.json') ? documentFor(headers.host) : url),
    );
    const spec = `${server.url}/docs/api.json?key=1`;
    const { tools } = await connect(undefined, { spec, baseUrl: undefined, ...settings });
    return tools.it.run({});
  }
  const at = (url, variables) => v3(GET, {}, { servers: [{ url, variables }] });

  test.each([
    ['none', () => v3(GET), '/it'],
    ['from the root', () => at('/v1/'), '/v1/it'],
    ['beside the document', () => at('v1'), '/docs/v1/it'],
    [
      'with variables',
      (host) => at('{s}://{h}/v{n}', { s: { default: 'http' }, h: { default: host }, n: { default: 2 } }),
      '/v2/it',
    ],
    [
      "an operation's own",
      () => v3(only({ servers: [{ url: '/own' }] }), {}, { servers: [{ url: '/v1' }] }),
      '/own/it',
    ],
    ['2.0 with a host', (host) => v2(GET, { host, basePath: '/v1', schemes: ['http'] }), '/v1/it'],
    ['2.0 with no scheme', (host) => v2(GET, { host }), '/it'],
    ['2.0 with no host', () => v2(GET, { basePath: '/v1' }), '/v1/it'],
  ])('%s', async (_, documentFor, url) => {
    expect(await served(documentFor)).toBe(url);
  });

  test('baseUrl replaces the whole server URL', async () => {
    const api = await httpServer();
    await served(() => at('/v1'), { baseUrl: `${api.url}/staging/` });
    expect(api.requests).toMatchObject([{ url: '/staging/it' }]);
  });

  test.each(['/v1', '{unset}/v1'])('in a file, the server %s needs baseUrl', async (url) => {
    const { send } = await connect(at(url), { baseUrl: undefined });
    await expect(send({})).rejects.toThrow(`"${url}", is not a whole address. Set "baseUrl"`);
  });

  test('a bad baseUrl is refused at once', async () => {
    await expect(connect(v3(GET), { baseUrl: 'shop/v1' })).rejects.toThrow('baseUrl: Give a whole address');
  });
});

describe('documents', () => {
  const aliases = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${`*a${at},`.repeat(9)}]`);

  test.each([
    ['an empty file', '', 'not valid JSON or YAML'],
    ['JSON that is cut short', '{"openapi": "3.0.0",\n"paths": {', 'not valid JSON or YAML at line 2'],
    ['a web page', '<!doctype html>', 'It is a web page'],
    ['something else', 'name: shop', 'not an OpenAPI document'],
    ['another version', 'openapi: 4.0.0', 'Its version is "4.0.0"'],
    ['no paths', 'openapi: 3.1.0', 'It has no "paths"'],
    ['what is not text', Buffer.from([0, 1, 2, 255]), 'not a text file'],
    ['an alias that holds itself', 'a: &a [*a]', 'holds itself'],
    ['aliases that multiply', [`a0: &a0 ${'x'.repeat(999)}`, ...aliases].join('\n'), 'limit of 128 MiB'],
  ])('%s gives a clear error', async (_, text, cause) => {
    await expect(connect(text)).rejects.toThrow(new RegExp(`"api" could not be read.*spec.yaml: .*${cause}`));
  });

  test('YAML may have a byte order mark, a bare version, merges and dates', async () => {
    const { input } = await connect(
      '\ufeffopenapi: 3.0\r\nx-day: &day { in: query, schema: { type: string, enum: [2030-01-01, no] } }\r\n' +
        'paths: { /it: { get: { operationId: it, parameters: [{ <<: *day, name: day }] } } }',
    );
    expect(input.properties.day.enum).toEqual(['2030-01-01', 'no']);
  });

  test('a file past the limit is refused', async () => {
    const spec = join(folderWith({ 'big.json': '' }).folder, 'big.json');
    truncateSync(spec, 128 * 1024 * 1024 + 1);
    await expect(connect(undefined, { spec })).rejects.toThrow('passes the limit of 128 MiB');
  });

  test('an address that fails says why', async () => {
    const { url } = await httpServer((request, response) =>
      request.url === '/round' ? redirect(response, '/round') : sendJson(response, {}, 401),
    );
    await expect(connect(undefined, { spec: url })).rejects.toThrow(/HTTP 401.*"specHeaders"/);
    await expect(connect(undefined, { spec: `${url}/round` })).rejects.toThrow('redirects more than 5');
    await expect(connect(undefined, { spec: await closedUrl() })).rejects.toThrow('ECONNREFUSED');
  });

  test("the document's server gets specHeaders alone, and one that it redirects to gets nothing", async () => {
    const second = await httpServer((_, response) => sendJson(response, v3(GET)));
    const first = await httpServer((_, response) => redirect(response, second.url));
    const { names } = await connect(undefined, {
      spec: first.url,
      specHeaders: { Authorization: 'Bearer for-the-document' },
      auth: { type: 'bearer', token: 'for-the-api' },
    });
    expect(names).toEqual(['it']);
    expect([first, second].map(({ requests }) => requests[0].headers.authorization)).toEqual([
      'Bearer for-the-document',
      undefined,
    ]);
  });
});

describe('references', () => {
  const referringTo = ($ref) => v3(only({ requestBody: content({ $ref }) }), { Name: TEXT });
  const PET = object({ name: TEXT });
  const REFUSED = { names: [], warnings: [expect.stringContaining('"allowRefs"')] };

  test('a pointer may be escaped, and lead to a path item or into a list', async () => {
    const parameters = [{ $ref: '#/x-items/~1a%20%7Bb%7D/parameters/0' }];
    const items = {
      '/a {b}': { parameters: [{ name: 'q', in: 'query' }], get: { operationId: 'it', parameters } },
    };
    const { send } = await connect(v3({ '/it': { $ref: '#/x-items/~1a {b}' } }, {}, { 'x-items': items }));
    expect((await send({ q: 1 })).url).toBe('/it?q=1');
  });

  test('no file and no address is read unless it is allowed', async () => {
    const other = await httpServer((_, response) => sendJson(response, PET));
    const files = { 'api/pet.yaml': PET, 'api-private/pet.yaml': PET };
    expect(await connect(referringTo('pet.yaml'), { files })).toMatchObject(REFUSED);
    expect(await connect(referringTo(`${other.url}/pet`))).toMatchObject(REFUSED);
    const allowRefs = ['api', `${other.url}/open`];
    for (const $ref of ['../api-private/pet.yaml', `${other.url}/opened`, `${other.url}/open/..%2Fpet`]) {
      expect(await connect(referringTo($ref), { files, allowRefs })).toMatchObject(REFUSED);
    }
    expect(other.requests).toEqual([]);
  });

  test('allowed files refer to themselves, to each other and back to the document', async () => {
    const files = {
      'api/parts/pet.yaml': { Pet: object({ mate: { $ref: '#/Pet' }, name: { $ref: 'name.json' } }) },
      'api/parts/name.json': JSON.stringify({ $ref: '../spec.yaml#/components/schemas/Name' }),
    };
    const { send, input } = await connect(referringTo('parts/pet.yaml#/Pet'), {
      files,
      allowRefs: ['api/parts'],
    });
    expect(JSON.stringify(input)).not.toContain('file:');
    await expect(send({ mate: { name: 1 } })).rejects.toThrow('"mate.name" must be string');
  });

  test('neither a redirect nor a link leads out of what is allowed', async () => {
    const other = await httpServer(({ url }, response) =>
      url === '/open/moved' ? redirect(response, '/closed') : sendJson(response, PET),
    );
    const allowRefs = [`${other.url}/open`];
    expect((await connect(referringTo(`${other.url}/open/pet`), { allowRefs })).names).toEqual(['it']);
    expect(await connect(referringTo(`${other.url}/open/moved`), { allowRefs })).toMatchObject(REFUSED);
    expect(other.requests.map(({ url }) => url)).toEqual(['/open/pet', '/open/moved']);

    const { folder } = folderWith({ 'open/spec.yaml': referringTo('link/pet.yaml'), 'closed/pet.yaml': PET });
    symlinkSync(join(folder, 'closed'), join(folder, 'open/link'), 'junction');
    const settings = { spec: join(folder, 'open/spec.yaml'), allowRefs: [join(folder, 'open')] };
    expect(await connect(undefined, settings)).toMatchObject(REFUSED);
  });
});

test('a lock file holds no secret, is enough for a call, and is checked', async () => {
  const api = await httpServer();
  const operation = { parameters: [{ name: 'X-Key', in: 'header' }], requestBody: content(ref('Node')) };
  const servers = [{ url: api.url.replace('//', '//user:document-password@') }];
  const { folder, ensayo } = folderWith({
    'api.yaml': v3(only(operation), { Node: object({ next: ref('Node') }) }, { servers }),
    'ensayo.yaml': { connectors: { api: { type: 'openapi', spec: 'api.yaml' } } },
  });
  expect((await ensayo(['sync'])).code).toBe(0);
  const lockFile = join(folder, 'ensayo.lock.json');
  const lock = readFileSync(lockFile, 'utf8');
  expect(lock).not.toContain('document-password');
  rmSync(join(folder, 'api.yaml'));

  // The key is set after the actions were saved, so they still have an argument of its name.
  const auth = { type: 'key', name: 'X-Key', value: 'key-of-test' };
  const project = { connectors: { api: { type: 'openapi', spec: 'api.yaml', auth } } };
  writeFileSync(join(folder, 'ensayo.yaml'), JSON.stringify(project));
  expect((await ensayo(['call', 'api_it', '{"X-Key":"mine","next":{"next":{}}}'])).code).toBe(0);
  expect(api.requests).toMatchObject([{ body: '{"next":{"next":{}}}', headers: { 'x-key': 'key-of-test' } }]);

  writeFileSync(lockFile, lock.replace('"name": "X-Key"', '"name": "Host"'));
  expect((await ensayo(['call', 'api_it', '{}'])).stderr).toContain('saved request cannot be used');
  expect(api.requests).toHaveLength(1);
});
