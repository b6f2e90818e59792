import { once } from 'node:events';
import { expect, test } from 'vitest';
import { agentThatCalls, rehearse } from '../../../test/agents.ts';
import { handWritten, newerServer, olderServer, textResult } from '../../../test/mcp-servers/http.ts';
import { connect, eventually } from '../../../test/mcp-servers/stdio.ts';
import { closedUrl, httpServer, sendEvent, sendJson, startStream } from '../../../test/servers.ts';
import { closeAll } from '../../context/resources.ts';

const onCall = (answer) => handWritten({ 'tools/call': (...args) => void answer(...args) });

test.each([404, 400])('a session that expired with %i is initialised again, once', async (expiredStatus) => {
  const server = await olderServer({ expiredStatus });
  const { count } = await connect({ url: server.url });
  await count.run({});
  server.sessions.clear();
  const counts = await Promise.all([1, 2, 3].map(() => count.run({})));
  expect(counts.sort()).toEqual(['1', '2', '3']);
  expect(server.sessions.size).toBe(1);
});

test('a server that knows none of its sessions is given up on', async () => {
  const server = await onCall((_, response) => response.writeHead(404).end('No such session'));
  const { act } = await connect({ url: server.url });
  await expect(act.run({})).rejects.toThrow(/"act" could not be called.*HTTP 404.*No such session/);
  expect(server.heard('tools/call')).toHaveLength(2);
});

const cutAfter = (response, text) => response.write(text, () => response.destroy());

function endless(response, start) {
  const more = () => response.destroyed || response.write('x'.repeat(1 << 20), more);
  response.write(start, more);
}

const asJson = (response) => response.writeHead(200, { 'content-type': 'application/json' });

test.each([
  ['is dropped at once', (response) => response.destroy(), 'gave no answer: socket hang up'],
  ['breaks in its stream', (response) => cutAfter(startStream(response), 'data: {"js'), 'broke off'],
  ['ends its stream early', (response) => startStream(response).end(), 'broke off'],
  ['breaks in its JSON', (response) => cutAfter(asJson(response), '{"js'), 'gave no usable answer'],
  ['is accepted and no more', (response) => response.writeHead(202).end(), 'without answering'],
  ['answers something else', (response) => asJson(response).end('[]'), 'without answering'],
  ['fails in a proxy', (response) => response.writeHead(502).end('No upstream'), 'HTTP 502'],
  ['streams without end', (response) => endless(startStream(response), 'data: '), 'more than 32 MiB'],
  ['sends JSON without end', (response) => endless(asJson(response), '"'), 'more than 32 MiB'],
])('a call that %s is never made again', async (_, answer, cause) => {
  const server = await onCall((_request, response) => answer(response));
  const { act } = await connect({ url: server.url });
  const { message } = await act.run({}).catch((error) => error);
  expect(message).toContain('"act" got no answer, and was not tried again.');
  expect(message).toContain('Its effect is unknown');
  expect(message).toContain(cause);
  expect(server.heard('tools/call')).toHaveLength(1);
});

test('a broken stream is not reissued in the newer generation either', async () => {
  let effects = 0;
  const server = await newerServer((mcp) => {
    mcp.registerTool('pay', {}, () => {
      effects++;
      server.server.closeAllConnections();
      return textResult('paid');
    });
    return mcp;
  });
  await expect((await connect({ url: server.url })).pay.run({})).rejects.toThrow('not tried again');
  expect(effects).toBe(1);
});

test('a stream that can be resumed is, with no second call', async () => {
  const server = await handWritten(
    { 'tools/call': (_, response) => void startStream(response).end('id: e1\nretry: 1\ndata: \n\n') },
    ({ headers }, response) => {
      if (headers['last-event-id'] !== 'e1') return false;
      const { id } = server.heard('tools/call')[0].message;
      return sendEvent(startStream(response), { jsonrpc: '2.0', id, result: textResult('late') }) || true;
    },
  );
  expect(await (await connect({ url: server.url })).act.run({})).toBe('late');
  expect(server.heard('tools/call')).toHaveLength(1);
});

test('a call that is given up is cancelled, and its request closed', async () => {
  const controller = new AbortController();
  let closed: Promise<unknown> | undefined;
  const server = await onCall((_, response) => {
    closed = once(response, 'close');
    controller.abort();
  });
  const { act } = await connect({ url: server.url });
  await expect(act.run({}, { signal: controller.signal })).rejects.toThrow('stopped');
  await closed;
  await eventually(() => expect(server.heard('notifications/cancelled')).toHaveLength(1));
});

test("an error of the protocol's own is passed on", async () => {
  const error = { code: -32602, message: 'Unknown tool: act' };
  const server = await onCall(({ message: { id } }, response) =>
    sendJson(response, { jsonrpc: '2.0', id, error }),
  );
  const { act } = await connect({ url: server.url });
  await expect(act.run({})).rejects.toThrow('answered error -32602: Unknown tool: act');
});

test('a refused connection is named, when listing and when calling', async () => {
  await expect(connect({ url: await closedUrl() })).rejects.toThrow(/could not be reached: .*ECONNREFUSED/);
  const server = await handWritten({}, (_, response) => void response.setHeader('connection', 'close'));
  const { act } = await connect({ url: server.url });
  await act.run({});
  server.close();
  await expect(act.run({})).rejects.toThrow(/"act" could not be called.*ECONNREFUSED/);
});

test.each([
  ['never answers', () => {}, 'did not answer within 2000 ms'],
  ['has nothing there', (response) => response.writeHead(404).end(), 'often ends in /mcp'],
  [
    'is a web page',
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Hi'),
    'text/html',
  ],
  ['wants a token', (response) => response.writeHead(401).end(), 'HTTP 401 Unauthorized. Check "auth"'],
])('an address that %s gives its cause', async (_, answer, cause) => {
  const { url } = await httpServer((_request, response) => answer(response));
  const startTimeoutMs = cause.includes('2000') ? 2000 : undefined;
  await expect(connect({ url, startTimeoutMs })).rejects.toThrow(cause);
});

test('an older server that answers the probe with 500 still works', async () => {
  const server = await handWritten({
    'server/discover': (_, response) => void response.writeHead(500).end(),
  });
  expect(await (await connect({ url: server.url })).act.run({})).toBe('done');
});

test('a redirect takes no credentials to another origin', async () => {
  const other = await handWritten();
  const { url } = await httpServer((_, response) => response.writeHead(307, { location: other.url }).end());
  await expect(connect({ url, auth: { type: 'bearer', token: 'tk-123456' } })).rejects.toThrow(
    'not followed',
  );
  expect(other.requests).toEqual([]);
});

test.each([
  [{ headers: { 'X-Team': 'blue' } }, { headers: { 'x-team': 'blue' } }],
  [{ auth: { type: 'bearer', token: 'tk-1' } }, { headers: { authorization: 'Bearer tk-1' } }],
  [{ auth: { type: 'key', name: 'k', value: 'v&1', in: 'query' } }, { url: '/mcp?k=v%261' }],
  [{ user: 'ana:p%40ss@' }, { headers: { authorization: `Basic ${btoa('ana:p@ss')}` } }],
])('%j goes with every request', async ({ user = '', ...settings }, sent) => {
  const server = await handWritten();
  await (await connect({ url: server.url.replace('//', `//${user}`), ...settings })).act.run({});
  expect(server.heard('tools/call')).toHaveLength(1);
  for (const request of server.requests) expect(request).toMatchObject(sent);
});

test('an expired token is named, and not shown', async () => {
  const server = await onCall(({ headers }, response) =>
    response.writeHead(401).end(`${headers.authorization} is old`),
  );
  const { act } = await connect({ url: server.url, auth: { type: 'bearer', token: 'tk-expired-1' } });
  await expect(act.run({})).rejects.toThrow(/"act".*HTTP 401.*wrong or expired\. Bearer \[secret\] is old/);
  expect(server.heard('tools/call')).toHaveLength(1);
});

test('an OAuth token that is refused is renewed', async () => {
  const issuer = await httpServer(({ number }, response) =>
    sendJson(response, { access_token: `grant-${number}` }),
  );
  let valid = 'grant-0';
  const server = await handWritten(
    {},
    ({ headers }, response) => headers.authorization !== `Bearer ${valid}` && response.writeHead(401).end(),
  );
  const auth = { type: 'oauth', tokenUrl: issuer.url, clientId: 'id', clientSecret: 'client-secret' };
  const { act } = await connect({ url: server.url, auth });
  await act.run({});
  valid = 'grant-1';
  expect(await act.run({})).toBe('done');
  expect(issuer.requests).toHaveLength(2);
});

test('a rehearsal has a session of its own, and every request of it is marked', async () => {
  const server = await olderServer();
  const { count } = await connect({ url: server.url });
  await count.run({});
  const { toolsUsed } = await rehearse(agentThatCalls([count], [['shop_count', {}]]));
  expect([toolsUsed[0].output, await count.run({})]).toEqual(['1', '2']);
  await closeAll();

  expect(server.sessions.size).toBe(0);
  const session = server.heard('tools/call')[1].headers['mcp-session-id'];
  const marked = server.requests.filter(({ headers }) => headers['ensayo-rehearsal']);
  expect(marked.map(({ message, method }) => message.method ?? method)).toEqual(
    expect.arrayContaining(['initialize', 'tools/call', 'DELETE']),
  );
  expect(new Set(marked.map(({ headers }) => headers['mcp-session-id']))).toEqual(
    new Set([undefined, session]),
  );
});
