/** Large input, and input past each limit, in a process whose heap and time are capped. */
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { xmlCall } from '../test/agents.ts';
import { folderWith } from '../test/cli.ts';
import { handWritten, textResult } from '../test/mcp-servers/http.ts';
import { documentWith } from '../test/openapi.ts';
import { storesFor } from '../test/server.ts';
import { modelAt, project, scenarios } from '../test/server-runs.ts';
import { answer, httpServer, modelServer, sendText, startStream } from '../test/servers.ts';

const [embedded] = await storesFor('faults');

const MIB = 2 ** 20;
const CAP = { NODE_OPTIONS: '--max-old-space-size=512' };
const CAP_MS = 120_000;

const text = (mib) => 'x'.repeat(mib * MIB);
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
const withFile = (name, content) => [
  { 'ensayo.yaml': project({ scenarios: name }), [name]: content },
  ['eval', '--quiet'],
];
const withTool = (tool, input = '') => [
  { 'ensayo.yaml': { tools: { it: tool } }, 'empty.db': '' },
  ['call', 'it', input],
];
const withConnector = (connector, files) => [
  { 'ensayo.yaml': { connectors: { it: connector } }, ...files },
  ['tools'],
];
const asking = (model, tools) => [{ 'ensayo.yaml': project({ model, tools }) }, ['ask', 'support', 'Go.']];
const sql = { type: 'sql', connection: 'sqlite:empty.db', timeoutMs: 2000 };
const COUNTING = 'with recursive n(i) as (select 1 union all select i + 1 from n)';

/** Sends until the reader goes away. */
function endlessly(response, send) {
  const more = () => {
    while (!response.destroyed && send());
  };
  response.on('drain', more);
  more();
}

const serving = async (respond) => (await httpServer((_request, response) => respond(response))).url;
const endlessApi = () => serving((response) => endlessly(response, () => response.write(text(1))));
const page = (url) => [
  { 'ensayo.yaml': { builtins: { fetch_page: { allow: ['127.0.0.1'] } } } },
  ['call', 'fetch_page', JSON.stringify({ url })],
];

/** Each gives files and a command, and has an exit code and something that the command has to say. */
const CASES = {
  '20,000 scenarios in a CSV file': [
    () => withFile('s.csv', `say,contains\n${'Hello,Done\n'.repeat(20_000)}`),
    0,
    /20,?000 passed/,
  ],
  'a scenario of 200 steps': [
    () => withFile('s.csv', `name,say\n${'one,Hello\n'.repeat(200)}`),
    0,
    /1 with no checks/,
  ],
  'a reply of 1 MiB': [async () => asking(modelAt(await modelServer([answer(text(1))]))), 0, /x{1000}/],
  'a document of 5,000 operations': [
    () =>
      withConnector(
        { type: 'openapi', spec: 'a.json' },
        {
          'a.json': JSON.stringify(
            documentWith(...Array.from({ length: 5000 }, (_, index) => ['get', `get${index}`])),
          ),
        },
      ),
    0,
    /it_get4999/,
  ],
  'a project file': [() => [{ 'ensayo.yaml': `# ${text(80)}` }, ['tools']], 2, /8 MiB/],
  'nesting in a project file': [
    () => [{ 'ensayo.yaml': `tools: ${nested(100_000)}` }, ['tools']],
    2,
    /nested|deep/,
  ],
  'aliases in a project file': [
    () => [
      {
        'ensayo.yaml': `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join('\n')}`,
      },
      ['tools'],
    ],
    2,
    /alias/i,
  ],
  'a line of JSON Lines': [() => withFile('s.jsonl', text(80)), 2, /8 MiB/],
  'a row of CSV': [() => withFile('s.csv', `say\n${text(80)}`), 2, /8 MiB/],
  'an xlsx file': [() => withFile('s.xlsx', `PK\x03\x04${text(80)}`), 2, /8 MiB/],
  'a lock file': [
    () =>
      withConnector(
        { type: 'openapi', spec: 'a.json' },
        { 'ensayo.lock.json': Buffer.alloc(300 * MIB, ' ') },
      ),
    2,
    /256 MiB/,
  ],
  'a fixed response': [() => withTool({ ...sql, simulation: { type: 'fixed', text: text(1) } }), 2, /64 KiB/],
  '--repeat': [() => [{ 'ensayo.yaml': project() }, ['eval', '--repeat', '10000']], 2, /1,?000/],
  '--concurrency': [() => [{ 'ensayo.yaml': project() }, ['eval', '--concurrency', '100000']], 2, /10,?000/],
  "a simulated user's steps": [() => withFile('s.csv', 'goal,maxSteps\nBuy,1000'), 2, /at most 100/],
  'an endless reply': [
    async () =>
      asking(
        modelAt(
          await modelServer([
            (response) => endlessly(startStream(response), () => sendText(response, text(1))),
          ]),
        ),
      ),
    1,
    /passed the limit/,
  ],
  'a silent model': [
    async () => asking(modelAt(await modelServer([() => {}]), { timeoutMs: 500, maxRetries: 0 })),
    3,
    /timeoutMs/,
  ],
  "nesting in a tool's input": [
    () =>
      asking(
        { provider: 'scripted', replies: [xmlCall('it', `{"a": ${nested(100_000)}}`)] },
        { it: { type: 'http', url: 'https://shop.example', input: { type: 'object' } } },
      ),
    1,
    /limit of 15 iterations/,
  ],
  "an API's endless answer": [
    async () => withTool({ type: 'http', url: await endlessApi() }),
    0,
    /Cut.*8 MiB/,
  ],
  'a silent API': [
    async () => withTool({ type: 'http', url: await serving(() => {}), timeoutMs: 500 }),
    1,
    /timed out/,
  ],
  'a long expression': [
    () => [{ 'ensayo.yaml': {} }, ['call', 'calculator', `${'1+'.repeat(50_000)}1`]],
    1,
    /10,?000/,
  ],
  'a deep expression': [
    () => [{ 'ensayo.yaml': {} }, ['call', 'calculator', `${'('.repeat(640)}1${')'.repeat(640)}`]],
    1,
    /64/,
  ],
  'endless rows': [() => withTool(sql, `${COUNTING} select i from n`), 0, /1,?000 rows/],
  'an endless query': [() => withTool(sql, `${COUNTING} select count(*) from n`), 1, /timed out|time/],
  'an OpenAPI document': [
    async () => withConnector({ type: 'openapi', spec: await endlessApi() }),
    2,
    /128 MiB/,
  ],
  'nesting in a document': [
    () =>
      withConnector(
        { type: 'openapi', spec: 'a.json' },
        { 'a.json': `{"openapi": "3.1.0", "paths": {}, "x-a": ${nested(100_000)}}` },
      ),
    2,
    /nested|deep/,
  ],
  "an MCP server's message": [
    async () => [
      {
        'ensayo.yaml': {
          connectors: {
            it: { type: 'mcp', url: (await handWritten({ 'tools/call': () => textResult(text(40)) })).url },
          },
        },
      },
      ['call', 'it_act', '{}'],
    ],
    1,
    /32 MiB/,
  ],
  "an MCP server's endless list": [
    async () =>
      withConnector({
        type: 'mcp',
        url: (
          await handWritten({ 'tools/list': ({ number }) => ({ tools: [], nextCursor: String(number) }) })
        ).url,
      }),
    2,
    /1,?000/,
  ],
  'a page that unpacks to 400 MiB': [
    async () =>
      page(
        await serving((response) =>
          response
            .writeHead(200, { 'content-type': 'text/plain', 'content-encoding': 'gzip' })
            .end(gzipSync(Buffer.alloc(400 * MIB, 'x '), { level: 1 })),
        ),
      ),
    0,
    /Cut/,
  ],
  'a page of nested tags': [
    async () =>
      page(
        await serving((response) =>
          response.writeHead(200, { 'content-type': 'text/html' }).end('<div>a'.repeat(500_000)),
        ),
      ),
    0,
    /Cut/,
  ],
  "a page's redirects": [
    async () =>
      page(await serving((response) => response.writeHead(302, { location: `/${Math.random()}` }).end())),
    1,
    /redirect/,
  ],
};

test.each(Object.keys(CASES))('%s', async (name) => {
  const [make, code, said] = CASES[name];
  const [files, args] = await make();
  const running = folderWith(files).ensayo(args, { env: CAP });
  const cap = setTimeout(() => running.child.kill('SIGKILL'), CAP_MS);
  const { stdout, stderr, code: ended } = await running;
  clearTimeout(cap);
  const output = stdout.slice(-300_000) + stderr;
  expect(
    { ended, says: said.test(output), hasStack: /\n\s+at .*:\d+/.test(stderr) },
    output.slice(-400),
  ).toEqual({ ended: code, says: true, hasStack: false });
});

test("the server's limits", async () => {
  const site = await embedded.site();
  await site.serve(undefined, CAP);
  const { admin } = await site.organisation();
  await admin.define(project({ scenarios: scenarios(2000) }));
  const statuses = [
    await admin.post('/conversations', text(10)),
    await admin.put('/tools/large', text(80)),
    await admin.put('/files/large.db', text(40)),
    await admin.post('/scenarios/preview?name=a.csv', text(80)),
    await admin.put('/tools/deep', nested(100_000)),
    await admin.get('/runs?limit=5000'),
    await admin.post('/evaluations/checks/runs', { repeat: 1000 }),
    await admin.post('/evaluations/checks/runs', { concurrency: 10_000 }),
    await admin.get('/healthz?ready=true'),
  ].map(({ status }) => status);
  expect(statuses).toEqual([413, 413, 413, 413, 422, 422, 422, 422, 200]);
});
