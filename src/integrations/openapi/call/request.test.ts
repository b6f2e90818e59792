import { describe, expect, test } from 'vitest';
import { connect, content, object, only, TEXT, v2, v3 } from '../../../../test/openapi-documents.ts';
import { sendJson } from '../../../../test/servers.ts';

const LIST = ['a b', 'c,d'];
const COLOUR = { R: 1, G: 2 };
const FORM = 'application/x-www-form-urlencoded';

const withParameter = (parameter, version = v3) =>
  version(
    only({ parameters: [{ name: 'p', ...parameter }] }, 'get', parameter.in === 'path' ? '/it/{p}' : '/it'),
  );

describe('parameters', () => {
  test.each([
    [{ in: 'path' }, 'a/b?c', '/it/a%2Fb%3Fc'],
    [{ in: 'path' }, LIST, '/it/a%20b,c%2Cd'],
    [{ in: 'path' }, COLOUR, '/it/R,1,G,2'],
    [{ in: 'path', explode: true }, COLOUR, '/it/R=1,G=2'],
    [{ in: 'path', style: 'label' }, [1, 2], '/it/.1,2'],
    [{ in: 'path', style: 'label', explode: true }, [1, 2], '/it/.1.2'],
    [{ in: 'path', style: 'matrix' }, [1, 2], '/it/;p=1,2'],
    [{ in: 'path', style: 'matrix', explode: true }, [1, 2], '/it/;p=1;p=2'],
    [{ in: 'path', style: 'matrix', explode: true }, COLOUR, '/it/;R=1;G=2'],
    [{ in: 'query' }, false, '/it?p=false'],
    [{ in: 'query' }, '', '/it?p='],
    [{ in: 'query' }, null, '/it'],
    [{ in: 'query' }, LIST, '/it?p=a%20b&p=c%2Cd'],
    [{ in: 'query' }, COLOUR, '/it?R=1&G=2'],
    [{ in: 'query', explode: false }, LIST, '/it?p=a%20b,c%2Cd'],
    [{ in: 'query', explode: false }, [], '/it'],
    [{ in: 'query', explode: false }, COLOUR, '/it?p=R,1,G,2'],
    [{ in: 'query', style: 'spaceDelimited' }, [1, 2], '/it?p=1%202'],
    [{ in: 'query', style: 'pipeDelimited' }, [1, 2], '/it?p=1%7C2'],
    [{ in: 'query', style: 'pipeDelimited', explode: true }, [1, 2], '/it?p=1&p=2'],
    [
      { in: 'query', style: 'deepObject' },
      { a: { b: 1 }, c: [2] },
      '/it?p%5Ba%5D%5Bb%5D=1&p%5Bc%5D%5B0%5D=2',
    ],
    [{ in: 'query', allowReserved: true }, 'a/b:c&d#e', '/it?p=a/b:c%26d%23e'],
    [{ in: 'query', ...content({}) }, [1], '/it?p=%5B1%5D'],
  ])('%j writes %j', async (parameter, p, url) => {
    const { send } = await connect(withParameter(parameter));
    expect(await send({ p })).toMatchObject({ method: 'GET', url, body: '' });
  });

  test.each([
    ['query', undefined, '/it?p=1,2'],
    ['query', 'csv', '/it?p=1,2'],
    ['query', 'ssv', '/it?p=1%202'],
    ['query', 'tsv', '/it?p=1%092'],
    ['query', 'pipes', '/it?p=1%7C2'],
    ['query', 'multi', '/it?p=1&p=2'],
    ['path', 'pipes', '/it/1%7C2'],
  ])('a list of 2.0 in the %s, as %s', async (place, collectionFormat, url) => {
    const list = { in: place, type: 'array', items: { type: 'integer' }, collectionFormat };
    const { send } = await connect(withParameter(list, v2));
    expect((await send({ p: [1, 2] })).url).toBe(url);
  });

  test.each([
    [{}, '..'],
    [{}, ''],
    [{}, []],
    [{ style: 'label' }, '.'],
  ])('with %j, %j cannot lead to another path', async (style, p) => {
    const { send, requests } = await connect(withParameter({ in: 'path', ...style }));
    await expect(send({ p })).rejects.toThrow('"p" cannot be empty');
    expect(requests).toEqual([]);
  });

  test("a path's parameters are shared, and an operation may replace one", async () => {
    const parameters = [
      { name: 'id', in: 'path', schema: { type: 'integer' } },
      { name: 'q', in: 'query', required: true, schema: TEXT },
    ];
    const get = { operationId: 'it', parameters: [{ name: 'q', in: 'query', schema: { type: 'boolean' } }] };
    const { send } = await connect(v3({ '/a/{id}': { parameters, get, delete: { operationId: 'other' } } }));
    expect((await send({ id: 1, q: true })).url).toBe('/a/1?q=true');
    expect((await send({ id: 1 })).url).toBe('/a/1');
    await expect(send({ id: 1 }, 'other')).rejects.toThrow('"q" is required');
  });

  test('a path may hold an undeclared parameter, a query and a fragment', async () => {
    const parameters = [{ name: 'q', in: 'query' }];
    const { send } = await connect(v3(only({ parameters }, 'get', '/a/{file name}.{kind}?view=full#second')));
    expect((await send({ 'file name': 'x', kind: 'csv', q: 1 })).url).toBe('/a/x.csv?view=full&q=1');
  });
});

describe('headers, cookies and credentials', () => {
  const named = (place, ...names) => names.map((name) => ({ name, in: place }));

  test('arguments go in their headers and cookies', async () => {
    const parameters = [...named('header', 'X-Ids'), ...named('cookie', 'a', 'b')];
    const { send } = await connect(v3(only({ parameters })));
    const { headers } = await send({ 'X-Ids': [1, 2], a: 'x; admin=1', b: 2 });
    expect(headers).toMatchObject({ 'x-ids': '1,2', cookie: 'a=x%3B%20admin%3D1; b=2' });
  });

  test.each(['a\r\nX-Other: 1', 'a\nb', '日本'])('the header value %j is refused', async (p) => {
    const { send, requests } = await connect(withParameter({ in: 'header' }));
    await expect(send({ p })).rejects.toThrow('"p" is sent as a header');
    expect(requests).toEqual([]);
  });

  test('what the settings give, and what frames a message, is no argument', async () => {
    const parameters = [
      ...named('header', 'Authorization', 'Host', 'Content-Length', 'Cookie', 'X-KEY', 'x-tenant'),
      ...named('cookie', 'session', 'theme'),
    ];
    const { send, input } = await connect(v3(only({ parameters })), {
      headers: { 'X-Tenant': 'north', Cookie: 'session=cookie-of-test' },
      auth: { type: 'key', name: 'X-Key', value: 'key-of-test' },
    });
    expect(Object.keys(input.properties)).toEqual(['theme']);
    await expect(send({ Authorization: 'mine' })).rejects.toThrow('"Authorization" is not allowed');
    expect((await send({ theme: { session: 'mine', shade: 'dark' } })).headers).toMatchObject({
      'x-key': 'key-of-test',
      'x-tenant': 'north',
      cookie: 'session=cookie-of-test; shade=dark',
    });
  });

  test("an object's fields cannot replace a key in the query", async () => {
    const auth = { type: 'key', in: 'query', name: 'key', value: 'key-of-test' };
    const { send } = await connect(withParameter({ in: 'query' }), { auth });
    expect((await send({ p: 1 })).url).toBe('/it?key=key-of-test&p=1');
    await expect(send({ p: { key: 'mine' } })).rejects.toThrow('"key" is fixed');
  });

  test('a token that the API echoes is hidden', async () => {
    const { send } = await connect(v3(only({})), {
      auth: { type: 'bearer', token: 'expired-token' },
      respond: ({ headers }, response) => sendJson(response, { bad: headers.authorization }, 401),
    });
    await expect(send({})).rejects.toThrow('HTTP 401 Unauthorized. {"bad":"Bearer [secret]"}');
  });

  test.each([
    ['get', true, 3],
    ['get', false, 1],
    ['post', true, 1],
  ])(
    'a %s that keeps failing, with trustReadOnly %s, is sent %i times',
    async (method, trustReadOnly, times) => {
      const respond = (_, response) => sendJson(response, {}, 503, { 'retry-after': '0' });
      const { send, requests } = await connect(v3(only({}, method)), { respond, trustReadOnly });
      await expect(send({})).rejects.toThrow('HTTP 503');
      expect(requests).toHaveLength(times);
    },
  );
});

describe('bodies', () => {
  const withBody = (...body) => v3(only({ requestBody: content(...body) }));
  const formIn = ({ body, headers }) => new Response(body, { headers }).formData();

  test('a path argument, a query argument and a body field of one name are kept apart', async () => {
    const parameters = [{ name: 'id', in: 'query' }];
    const requestBody = content(object({ id: TEXT, body_id: TEXT }));
    const { send } = await connect(v3(only({ parameters, requestBody }, 'put', '/it/{id}')));
    expect(await send({ id: 'a', query_id: 'b', body_id_2: 'c', body_id: 'd' })).toMatchObject({
      url: '/it/a?id=b',
      body: '{"id":"c","body_id":"d"}',
    });
  });

  test.each([
    [{ type: 'array', items: TEXT }, 'application/json', ['a'], '["a"]'],
    [TEXT, 'application/json', 'X', '"X"'],
    [{ type: 'boolean' }, 'application/vnd.shop+json', false, 'false'],
    [{ oneOf: [TEXT, object({ a: TEXT })] }, 'application/json', { a: 'b' }, '{"a":"b"}'],
    [TEXT, 'text/plain', 'año\n', 'año\n'],
    [object({ a: TEXT }), 'application/xml', '<a/>', '<a/>'],
    [{ type: 'string', format: 'binary' }, 'application/octet-stream', 'abc', 'abc'],
  ])('%j as %s is the argument "body"', async (schema, type, body, sent) => {
    const { send } = await connect(withBody(schema, type));
    expect(await send({ body })).toMatchObject({ body: sent, headers: { 'content-type': type } });
  });

  test.each([
    [['application/xml', FORM, 'application/json'], 'application/json'],
    [['multipart/form-data', FORM], FORM],
    [['*/*'], 'application/json'],
  ])('of %j, %s is sent', async (types, sent) => {
    const offered = Object.fromEntries(types.map((type) => [type, { schema: object({ a: TEXT }) }]));
    const { send } = await connect(v3(only({ requestBody: { content: offered } })));
    expect((await send({ a: 'b' })).headers['content-type']).toBe(sent);
  });

  test('a body that names no fields takes any, but for the parameters', async () => {
    const requestBody = content({ type: 'object', additionalProperties: { type: 'integer' } });
    const { send } = await connect(v3(only({ requestBody }, 'post', '/it/{id}')));
    expect((await send({ id: 'a', apples: 2 })).body).toBe('{"apples":2}');
    await expect(send({ id: 'a', apples: 'two' })).rejects.toThrow('"apples" must be integer');
  });

  test('an optional body is left out, and a required one is sent even when empty', async () => {
    const optional = { required: false, ...content(object({ a: TEXT }, { required: ['a'] })) };
    const required = { required: true, ...content(object({ a: TEXT })) };
    const left = await (await connect(v3(only({ requestBody: optional })))).send({});
    expect([left.body, left.headers['content-type']]).toEqual(['', undefined]);
    expect((await (await connect(v3(only({ requestBody: required })))).send({})).body).toBe('{}');
  });

  test('a form follows its encoding', async () => {
    const encoding = { b: { explode: false }, c: { style: 'deepObject' } };
    const { send } = await connect(
      withBody(object({ a: {}, b: {}, c: {}, d: {}, e: {} }), FORM, { encoding }),
    );
    const { body } = await send({ a: ['x&y', 2], b: [1, 2], c: { k: 1 }, d: { k: 1 }, e: null });
    expect(body).toBe('a=x%26y&a=2&b=1,2&c%5Bk%5D=1&d=%7B%22k%22%3A1%7D');
  });

  test('a multipart body has fields, JSON and files', async () => {
    const schema = object({ 'a"b': TEXT, tags: {}, meta: {}, file: { type: 'string', format: 'binary' } });
    const encoding = { file: { contentType: 'text/csv, text/plain' } };
    const { send } = await connect(withBody(schema, 'multipart/form-data', { encoding }));
    const form = await formIn(await send({ 'a"b': 'ñ\n', tags: [1, 2], meta: { k: 1 }, file: 'a,b\n' }));
    expect([form.get('a"b'), form.getAll('tags'), form.get('meta')]).toEqual(['ñ\n', ['1', '2'], '{"k":1}']);
    expect([form.get('file').type, await form.get('file').text()]).toEqual(['text/csv', 'a,b\n']);
  });

  test("2.0's body and form parameters", async () => {
    const tags = { name: 'tags', in: 'formData', type: 'array', items: TEXT };
    const operations = {
      post: {
        operationId: 'json',
        parameters: [{ name: 'pet', in: 'body', schema: { $ref: '#/definitions/P' } }],
      },
      put: { operationId: 'form', parameters: [tags] },
      patch: { operationId: 'upload', parameters: [tags, { name: 'photo', in: 'formData', type: 'file' }] },
    };
    const { send } = await connect(v2({ '/it': operations }, { definitions: { P: object({ name: TEXT }) } }));
    expect((await send({ name: 'Rex' }, 'json')).body).toBe('{"name":"Rex"}');
    expect(await send({ tags: ['a', 'b'] }, 'form')).toMatchObject({
      body: 'tags=a,b',
      headers: { 'content-type': FORM },
    });
    const form = await formIn(await send({ tags: ['a', 'b'], photo: 'abc' }, 'upload'));
    expect([form.get('tags'), await form.get('photo').text()]).toEqual(['a,b', 'abc']);
  });
});
