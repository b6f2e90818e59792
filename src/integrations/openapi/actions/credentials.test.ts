import { expect, test } from 'vitest';
import { connect, content, object, only, TEXT, v2, v3 } from '../../../../test/openapi-documents.ts';

const AUTH = { auth: { type: 'bearer', token: 'token-of-test' } };
const SIGNS_IN = 'Authentication token. Requires scope: `chat:write`';
const argumentsOf = ({ input }) => Object.keys(input.json.properties);

test.each(['header', 'query', 'formData'])('a token in a %s is not asked of the model', async (place) => {
  const token = { name: 'token', in: place, type: 'string', required: true };
  const channel = { name: 'channel', in: 'query', type: 'string' };
  const paths = {
    ...only({ parameters: [{ ...token, description: SIGNS_IN }, channel] }),
    '/bare': { post: { operationId: 'bare', parameters: [token, channel] } },
  };
  const { tools, send } = await connect(v2(paths), AUTH);
  expect([tools.it, tools.bare].map(argumentsOf)).toEqual([['channel'], ['channel']]);
  expect(await send({ channel: 'C1' })).toMatchObject({
    url: '/it?channel=C1',
    headers: { authorization: 'Bearer token-of-test' },
  });
});

test("nor is the key of the document's security scheme, or a token in a body, before credentials are set", async () => {
  const operation = {
    parameters: [{ name: 'Shop-Pass', in: 'header', schema: TEXT }],
    requestBody: content(
      object({ token: { ...TEXT, description: SIGNS_IN }, text: TEXT }, { required: ['token'] }),
    ),
  };
  const components = { securitySchemes: { pass: { type: 'apiKey', in: 'header', name: 'shop-pass' } } };
  const { tools, send } = await connect(v3(only(operation), {}, { components, security: [{ pass: [] }] }));
  expect(argumentsOf(tools.it)).toEqual(['text']);
  expect((await send({ text: 'Hi' })).body).toBe('{"text":"Hi"}');
});

test.each([
  ['of a page', { in: 'query', description: 'Token of the next page.' }, AUTH],
  ['to act on', { in: 'query', description: 'The authentication token to revoke.' }, AUTH],
  ['that nothing explains', { in: 'query' }, AUTH],
  ['in the path', { in: 'path', description: SIGNS_IN }, AUTH],
  ['that is the only way to sign in', { in: 'query', description: SIGNS_IN }, {}],
])('a token %s stays an argument', async (_what, parameter, settings) => {
  const path = parameter.in === 'path' ? '/it/{token}' : '/it';
  const document = v3(only({ parameters: [{ name: 'token', schema: TEXT, ...parameter }] }, 'post', path));
  expect(argumentsOf((await connect(document, settings)).tools.it)).toEqual(['token']);
});
