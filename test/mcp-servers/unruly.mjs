/** A stdio server with no SDK. Its arguments name its faults, and it writes all that it hears to JOURNAL. */
import { appendFileSync, closeSync } from 'node:fs';
import { createInterface } from 'node:readline';

const has = (fault) => process.argv.includes(fault);
const record = (entry) =>
  appendFileSync(process.env.JOURNAL, `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const freeze = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
let count = 0;

function die() {
  console.error(`${'noise\n'.repeat(20_000)}No database for ${process.env.SHOP_TOKEN}`);
  process.stderr.write('', () => process.exit(3));
}

function flood() {
  process.stdout.write('x'.repeat(1 << 20), (error) => error || flood());
}

const tools = {
  count: () => text(String(++count)),
  about: () => ({ structuredContent: { pid: process.pid, cwd: process.cwd(), env: process.env } }),
  big: ({ mib }) => text('x'.repeat(mib << 20)),
  nonsense: () => ({ content: 'not a list' }),
  deafen: () => closeSync(1),
  wait() {},
  die,
  flood,
  freeze,
};

const methods = {
  initialize: () => ({
    protocolVersion: has('from-1999') ? '1999-01-01' : '2024-11-05',
    capabilities: { tools: {} },
    serverInfo: { name: 'unruly', version: '1' },
  }),
  'tools/list': () => {
    if (has('dies-listing')) return die();
    if (has('hangs-listing')) return freeze();
    return { tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) };
  },
  'tools/call': ({ name, arguments: input }) => tools[name](input),
  ping: () => ({}),
};

if (has('stubborn')) {
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
}
record({ method: 'start' });
if (has('dies-starting')) die();
else if (has('hangs-starting')) freeze();
else createInterface(process.stdin).on('line', answer);

function answer(line) {
  const { id, method, params } = JSON.parse(line);
  record({ method, tool: params?.name });
  if (id === undefined) return;
  if (has('chatty')) process.stdout.write(`Got ${line}\n{"level":"info"}\n\n{oops\r\nWorking... `);
  if (!methods[method]) {
    if (has('dies-at-probe')) process.exit(1);
    if (!has('ignores-probe')) send({ id, error: { code: -32601, message: 'Method not found' } });
    return;
  }
  const result = methods[method](params);
  if (result) send({ id, result });
}
