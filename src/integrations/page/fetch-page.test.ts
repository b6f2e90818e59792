/** Every address here is that of the test's own server. Others are in the guard's tests, which connect to nothing. */
import dns from 'node:dns';
import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { TLSSocket } from 'node:tls';
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { agentThatCalls } from '../../../test/agents.ts';
import { closedUrl, httpServer } from '../../../test/servers.ts';
import { builtinTool } from '../../index.ts';

const HTML = { 'content-type': 'text/html' };
const TEXT = { 'content-type': 'text/plain' };

const read = (url, settings = {}) =>
  builtinTool('fetch_page', { allow: ['127.0.0.1'], ...settings }).run({ url });
const page = (body, headers = HTML, status = 200) =>
  httpServer((_request, response) => response.writeHead(status, headers).end(body));
const redirectTo = (location) => page('', { location }, 302);
const byName = (url) => url.replace('127.0.0.1', 'localhost');

test('a page becomes readable text', async () => {
  const { url } = await page(`<!doctype html><title>Kettles &amp; more</title><style>p { color: red }</style>
    <nav><a href="/">Home</a></nav><h1>Kettle</h1><script>track()</script>
    <p>Now <del>49</del> <b>39&nbsp;&euro;</b>. <a href="../terms?a=1&amp;b=2">Terms</a> <a href="#top">Top</a></p>
    <ul><li>Steel<li>1.7 l</ul><table><tr><th>Shop<th>Price<tr><td>A<td>39</table>`);
  expect((await read(`${url}/shop/kettle`)).split(/\n+/)).toEqual([
    'Kettles & more',
    'Kettle',
    `Now ~~49~~ 39\u00a0€. Terms [${url}/terms?a=1&b=2] Top`,
    '- Steel',
    '- 1.7 l',
    'Shop | Price',
    'A | 39',
  ]);
});

test.each([
  ['JSON', '{"a":"<b>"}', { 'content-type': 'application/ld+json' }, '{"a":"<b>"}'],
  ['HTML of no stated type', '<html><p>Año', {}, 'Año'],
  ['an empty page', '<script>draw()</script>', HTML, '[The page has no text.]'],
  ['gzip', gzipSync('Año'), { ...TEXT, 'content-encoding': 'gzip' }, 'Año'],
  ['deflate', deflateSync('Año'), { ...TEXT, 'content-encoding': 'deflate' }, 'Año'],
  ['Brotli', brotliCompressSync('Año'), { ...TEXT, 'content-encoding': 'br' }, 'Año'],
  ['Shift JIS', Buffer.from('93fa967b', 'hex'), { 'content-type': 'text/plain; charset=Shift_JIS' }, '日本'],
  [
    'a declared character set',
    Buffer.from('<meta charset="windows-1252">A\xf1o \x80', 'latin1'),
    HTML,
    'Año €',
  ],
  ['UTF-16', Buffer.from('\ufeffAño', 'utf16le'), TEXT, 'Año'],
  ['an unknown character set', 'Año', { 'content-type': 'text/plain; charset=none' }, 'Año'],
])('it reads %s', async (_kind, body, headers, text) => {
  expect(await read((await page(body, headers)).url)).toBe(text);
});

test.each([
  ['a PDF', ['%PDF', { 'content-type': 'application/pdf' }], 'it is "application/pdf", not text'],
  ['binary that claims to be text', [Buffer.from([137, 80, 0, 1])], 'it is binary'],
  ['broken compression', ['\x1fplain', { 'content-encoding': 'gzip' }], 'its content is broken'],
  ['unknown compression', ['x', { 'content-encoding': 'zstd' }], '"zstd" is not known'],
  ['an error page', ['Gone.', HTML, 404], 'HTTP 404 Not Found'],
  ['another protocol', ['', { connection: 'upgrade', upgrade: 'other' }, 101], 'without an answer'],
  ['a loop of redirects', ['', { location: '/' }, 302], 'more than 10 times'],
  ['a redirect off the web', ['', { location: 'data:text/plain,a' }, 301], 'not a web address'],
])('it refuses %s', async (_kind, answer, message) => {
  await expect(read((await page(...answer)).url)).rejects.toThrow(message);
});

test('it says what is wrong with an address', async () => {
  await expect(read('data:text/plain,a')).rejects.toThrow('starts with https://');
  await expect(read(await closedUrl())).rejects.toThrow(/"fetch_page" could not reach.*ECONNREFUSED/);
});

function* endless() {
  for (;;) yield 'year '.repeat(10_000);
}

test.each(['identity', 'gzip'])(
  'an endless response in %s is cut, and its connection closed',
  async (encoding) => {
    let closed: Promise<unknown> | undefined;
    const { url } = await httpServer((_request, response) => {
      response.writeHead(200, { ...TEXT, 'content-encoding': encoding });
      const packers = encoding === 'gzip' ? [createGzip()] : [];
      closed = pipeline(Readable.from(endless()), ...packers, response).catch(() => {});
    });
    const text = await read(url);
    expect(text.slice(4 * 1024 * 1024)).toBe('\n[Cut: the page passed the limit of 4 MiB.]');
    await closed;
  },
);

test.each(['<div>', '<blockquote>a', '<ol><li>a'])('a page of %s without end is cut', async (tags) => {
  const text = await read((await page(`<p>Start</p>${tags.repeat(100_000)}`)).url);
  expect(text).toMatch(/^Start.*\[Cut: the page has more than 50000 tags.\]$/s);
  expect(text.length).toBeLessThan(5000);
});

test('a page that never comes is given up, and its connection closed', async () => {
  const controller = new AbortController();
  let closed: Promise<unknown> | undefined;
  const { url } = await httpServer((_request, response) => {
    closed = once(response, 'close');
    controller.abort();
  });
  const call = builtinTool('fetch_page', { allow: ['127.0.0.1'] }).run(
    { url },
    { signal: controller.signal },
  );
  await expect(call).rejects.toThrow('stopped');
  await closed;
});

test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
  'with no settings, loopback spelt %s is refused before any connection',
  async (host) => {
    const { url, server } = await page('Private.');
    const onConnection = vi.fn();
    server.on('connection', onConnection);
    const agent = agentThatCalls(['fetch_page'], [['fetch_page', { url: url.replace('127.0.0.1', host) }]]);
    expect((await agent.run('Go.')).toolsUsed[0].error).toMatch(/private.*"fetch_page".*the setting "allow"/);
    expect(onConnection).not.toHaveBeenCalled();
  },
);

test('each redirect is checked', async () => {
  const target = await page('Arrived.');
  const { url } = await redirectTo(target.url);
  await expect(read(byName(url), { allow: ['localhost'] })).rejects.toThrow('127.0.0.1 is a private');
  expect(target.requests).toEqual([]);
  expect(await read(url)).toBe('Arrived.');
});

test('the connection goes to the address that was checked, with no second look-up', async () => {
  const { url, requests } = await page('Arrived.');
  const lookUpToConnect = vi.spyOn(dns, 'lookup');
  onTestFinished(() => lookUpToConnect.mockRestore());
  expect(await read(byName(url))).toBe('Arrived.');
  expect(lookUpToConnect).not.toHaveBeenCalled();
  expect(requests[0].headers.host).toBe(new URL(byName(url)).host);
});

/** A proxy that passes nothing on: it answers a request itself, and hands a tunnel to `onTunnel`. */
async function useProxy(onTunnel) {
  const proxy = await page('From the proxy.');
  const tunnels = [];
  proxy.server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    onTunnel(socket);
  });
  for (const name of ['http_proxy', 'https_proxy']) vi.stubEnv(name, proxy.url);
  for (const name of ['no_proxy', 'NO_PROXY', 'npm_config_no_proxy']) vi.stubEnv(name, '');
  return { ...proxy, tunnels };
}

test('a proxy is no way round the guard, and is given the checked address in place of the name', async () => {
  const { url, server, requests } = await page('Arrived.');
  const proxy = await useProxy((socket) => server.emit('connection', socket));
  await expect(read(byName(url), { allow: [] })).rejects.toThrow('private');
  expect(await read(byName(url))).toBe('Arrived.');
  expect([proxy.requests, proxy.tunnels]).toEqual([[], [new URL(url).host]]);
  expect(requests[0].headers.host).toBe(new URL(byName(url)).host);
});

test('in a tunnel, TLS still asks for the name', async () => {
  const { url } = await page('');
  const names = [];
  const SNICallback = (name, done) => done(new Error(`${names.push(name)}`));
  const proxy = await useProxy((socket) =>
    new TLSSocket(socket, { isServer: true, SNICallback }).on('error', () => {}),
  );
  await expect(read(byName(url).replace('http', 'https'))).rejects.toThrow('could not reach');
  expect([names, proxy.tunnels]).toEqual([['localhost'], [new URL(url).host]]);
});

test('a host that is allowed by name is left to the proxy', async () => {
  const { url } = await page('');
  await useProxy();
  expect(await read(byName(url), { allow: ['localhost'] })).toBe('From the proxy.');
});

test.each(['wiki.internal:8080', 'http://wiki.internal', '10.0.0.0/8', '*', '[::1]:80'])(
  '"allow" cannot hold %s',
  (entry) => {
    expect(() => builtinTool('fetch_page', { allow: [entry] })).toThrow(
      'fetch_page.allow[0]: Give a host name',
    );
  },
);
