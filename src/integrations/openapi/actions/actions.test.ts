import { describe, expect, test } from 'vitest';
import { connect, content, object, only, ref, TEXT, v2, v3 } from '../../../../test/openapi-documents.ts';

const withBody = (schema, schemas) => v3(only({ requestBody: content(schema) }), schemas);

describe('names', () => {
  const long = 'list'.repeat(30);
  const entries = Object.entries({
    '/pets/{id}': { get: {} },
    '/pets/id': { get: {} },
    '/pets': { get: {}, post: { operationId: 'get_pets' } },
    '/owners': { get: {} },
    '/a': { get: { operationId: 'list' } },
    '/b': { get: { operationId: 'list' } },
    '/c': { get: { operationId: `${long}A` }, put: { operationId: `${long}B` } },
  });

  async function requestsByName(paths) {
    const { names, send, tools } = await connect(v3(Object.fromEntries(paths)));
    const sent = {};
    for (const name of names) {
      const { method, url } = await send(tools[name].input.json.required ? { id: '7' } : {}, name);
      sent[name] = `${method} ${url}`;
    }
    return sent;
  }

  test('missing, repeated and long ids give names that fit, differ, and do not depend on order', async () => {
    const sent = await requestsByName(entries);
    expect(new Set(Object.values(sent)).size).toBe(9);
    expect(sent).toMatchObject({ get_pets: 'POST /pets', get_owners: 'GET /owners', list_get_b: 'GET /b' });
    for (const name of Object.keys(sent)) expect(name).toMatch(/^[a-zA-Z_][\w-]{0,63}$/);
    expect(await requestsByName(entries.toReversed())).toEqual(sent);
  });

  test('a document may have more than a thousand operations', async () => {
    const paths = Array.from({ length: 1200 }, (_, index) => [`/n${index}`, { get: {} }]);
    const { names, send } = await connect(JSON.stringify(v3(Object.fromEntries(paths))));
    expect(new Set(names).size).toBe(1200);
    expect((await send({}, 'get_n1199')).url).toBe('/n1199');
  });
});

test('only a GET is said to be read-only, and each action is described', async () => {
  const get = { summary: 'List.', description: 'All of them.', deprecated: true };
  const document = v3({ '/a': { summary: 'Not an operation', get, head: {}, post: {} } });
  const { tools } = await connect(document, { trustReadOnly: true });
  expect(Object.values(tools)).toMatchObject([
    { readOnly: true, description: 'Deprecated.\nList.\nAll of them.' },
    { readOnly: false, description: 'HEAD /a' },
    { readOnly: false, description: 'POST /a' },
  ]);
});

test('the output is the schema of the first success in JSON, without what is only written', async () => {
  const user = object({ id: { ...TEXT, readOnly: true }, password: { ...TEXT, writeOnly: true } });
  const responses = { 200: content(TEXT, 'text/csv'), '2XX': content(ref('User')), 400: content(TEXT) };
  const outputOf = async (document) => (await connect(document)).tools.it.output?.json;
  expect(await outputOf(v3(only({ responses }), { User: user }))).toEqual(object({ id: TEXT }));
  expect(await outputOf(v2(only({ responses: { 201: { schema: TEXT } } })))).toEqual(TEXT);
  expect(await outputOf(v3(only({ responses: { 204: {}, default: content(TEXT) } })))).toBeUndefined();
});

describe('schemas', () => {
  test('a circular schema goes under $defs, and is checked at any depth', async () => {
    const Node = object({ name: TEXT, owner: ref('Owner'), children: { type: 'array', items: ref('Node') } });
    const { send, input } = await connect(
      withBody(ref('Node'), { Node, Owner: object({ home: ref('Node') }) }),
    );
    expect(input.$defs.Node.properties.children.items).toEqual({ $ref: '#/$defs/Node' });
    const tree = (name) => ({ children: [{ owner: { home: { children: [{ name }] } } }] });
    expect(JSON.parse((await send(tree('leaf'))).body)).toEqual(tree('leaf'));
    await expect(send(tree(1))).rejects.toThrow('must be string');
  });

  test.each(['Pet', 'Cat'])('%s can be checked, where a pet is a cat and a cat is a pet', async (name) => {
    const schemas = {
      Pet: object({ kind: TEXT }, { required: ['kind'], oneOf: [ref('Cat'), ref('Dog')] }),
      Cat: { allOf: [ref('Pet'), object({ lives: { type: 'integer' } })] },
      Dog: { allOf: [ref('Pet'), object({ bark: TEXT })] },
    };
    const nested = await connect(withBody(object({ pet: ref(name) }), schemas));
    expect((await nested.send({ pet: { kind: 'cat' } })).body).toBe('{"pet":{"kind":"cat"}}');
    await expect(nested.send({ pet: { lives: 9 } })).rejects.toThrow('kind" is required');
    const flat = await connect(withBody(ref(name), schemas));
    expect((await flat.send({ kind: 'cat', lives: 9 })).body).toBe('{"kind":"cat","lives":9}');
  });

  test('where every schema leads to every other, an action takes only the nearest', async () => {
    const links = (at) => [1, 2, 3].map((step) => [`p${step}`, ref(`S${(at * 3 + step) % 3000}`)]);
    const schemas = Array.from({ length: 3000 }, (_, at) => [
      `S${at}`,
      object(Object.fromEntries(links(at))),
    ]);
    const { send, input } = await connect(JSON.stringify(withBody(ref('S0'), Object.fromEntries(schemas))));
    expect(JSON.stringify(input).length).toBeLessThan(64 * 1024);
    await expect(send({ p1: { p2: { p3: 1 } } })).rejects.toThrow('must be object');
  });

  test.each([
    [{ type: 'string', nullable: true }, null, 1],
    [{ type: 'string', 'x-nullable': true }, null, 1],
    [{ type: 'string', enum: ['a'], nullable: true }, null, 'b'],
    [{ allOf: [ref('Count')], nullable: true }, null, 'a'],
    [{ type: ['string', null] }, null, 1],
    [{ minimum: 1, exclusiveMinimum: true }, 2, 1],
    [{ maximum: 1, exclusiveMaximum: false }, 1, 2],
    [{ exclusiveMinimum: 1 }, 2, 1],
    [{ ...ref('Count'), maximum: 5 }, 5, 6],
    [{ type: 'array', prefixItems: [TEXT], items: false }, ['a'], ['a', 'b']],
    [{ const: { $ref: 'data' } }, { $ref: 'data' }, {}],
    [object({ nullable: TEXT, $ref: TEXT }), { $ref: 'a' }, { nullable: 1 }],
    [{ type: 'string', enum: ['a', 'a', true] }, 'true', 'b'],
    [{ type: 'string', enum: ['07', 8] }, '08', 8],
    [{ type: 'integer', minimum: '2' }, 2, 1],
    [{ type: 'string', required: true, id: 'a', minLength: 'n/a', enum: [] }, 'a', 1],
    [{ type: 'string', pattern: '^\\p{L}+$' }, 'ñ', 1],
    [{ type: 'string', pattern: '(?P<a>x)++' }, 'x', 1],
    [{ type: 'number', multipleOf: 0.01 }, 19.99, 'a'],
    [{ oneOf: [object({ a: TEXT }), object({ b: TEXT })] }, { a: 'x' }, 1],
  ])('%j takes %j and not %j', async (schema, good, bad) => {
    const { send } = await connect(withBody(object({ v: schema }), { Count: { type: 'integer' } }));
    expect(JSON.parse((await send({ v: good })).body)).toEqual({ v: good });
    await expect(send({ v: bad })).rejects.toThrow('is not valid: "v');
  });

  test('read-only properties are neither offered nor required, at any depth, but a parameter is', async () => {
    const schemas = {
      Id: { ...TEXT, readOnly: true },
      Base: object({ id: ref('Id'), name: TEXT }),
      Item: { allOf: [ref('Base'), { required: ['id', 'name'] }, object({ part: ref('Item') })] },
    };
    const parameters = [{ name: 'id', in: 'path', schema: ref('Id') }];
    const document = v3(only({ parameters, requestBody: content(ref('Item')) }, 'put', '/it/{id}'), schemas);
    const { send, input } = await connect(document);
    expect([Object.keys(input.properties), input.required]).toEqual([
      ['id', 'name', 'part'],
      ['id', 'name'],
    ]);
    expect(await send({ id: '7', name: 'a', part: { name: 'b' } })).toMatchObject({
      url: '/it/7',
      body: '{"name":"a","part":{"name":"b"}}',
    });
  });

  test('the fields of allOf add up, and those of oneOf are required only if all branches say so', async () => {
    const branch = (name) => object({ sum: { minimum: 1 }, [name]: TEXT }, { required: ['sum', name] });
    const schema = {
      allOf: [object({ sum: { type: 'integer' } }), { oneOf: [branch('card'), branch('iban')] }],
    };
    const { send, input } = await connect(withBody(schema));
    expect(input.required).toEqual(['sum']);
    expect((await send({ sum: 1, iban: 'x' })).body).toBe('{"sum":1,"iban":"x"}');
    await expect(send({ sum: 0 })).rejects.toThrow('"sum" must be >= 1');
    await expect(send({ sum: 1.5 })).rejects.toThrow('"sum" must be integer');
  });
});

test.each([
  [{ requestBody: content(ref('Missing')) }, 'The $ref "#/components/schemas/Missing" cannot be followed'],
  [{ responses: { 200: content(ref('Missing')) } }, 'There is nothing there'],
  [{ requestBody: content(object({ a: ref('Loop') })) }, 'It leads only to itself'],
  [{ parameters: [{ $ref: 'other.yaml#/p' }] }, '"allowRefs"'],
  [{ parameters: [{ in: 'query' }] }, 'has no name'],
  [{ parameters: { a: 1 } }, 'not a list'],
  [{ parameters: [{ name: 'a', in: 'body' }] }, 'cannot be in "body"'],
  [{ parameters: [{ name: 'a: b', in: 'header' }] }, 'cannot be the name of a header'],
  [{ parameters: [{ name: 'a', in: 'query', style: 'matrix' }] }, 'The style "matrix"'],
  [{ requestBody: content(TEXT, 'text/plain\r\nX-Other: 1') }, 'not a media type'],
])('an operation with %j is skipped, and the rest work', async (operation, cause) => {
  const paths = { ...only(operation), '/fine': { get: { operationId: 'fine' } } };
  const { names, warnings, send } = await connect(v3(paths, { Loop: ref('Loop') }));
  expect(names).toEqual(['fine']);
  expect(warnings).toEqual([expect.stringContaining('api: it (POST /it) was skipped.')]);
  expect(warnings[0]).toContain(cause);
  expect((await send({}, 'fine')).url).toBe('/fine');
});
