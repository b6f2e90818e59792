import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { agentThatCalls, oneStep, rehearse, spyTool, xmlCall } from '../../test/agents.ts';
import { folderWith, LIBRARY, startNode } from '../../test/cli.ts';
import { eventually, postgresServer, SHOP, sqlite } from '../../test/databases.ts';
import { createAgent, defineTool, evaluate, scriptedModel } from '../index.ts';

const postgres = await postgresServer('sandboxes');

const COUNT = 'select count(*) as n from orders';
const DONE = '<final_answer>done</final_answer>';

const sandboxed = (name, seed, settings = {}) =>
  defineTool({
    name,
    type: 'sql',
    connection: '${NEVER_READ}',
    simulation: { type: 'sandbox', seed },
    ...settings,
  });

const sqlFile = (script = SHOP) => join(folderWith({ 'seed.sql': script }).folder, 'seed.sql');

function privateTemp() {
  const { folder } = folderWith();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, folder);
  return folder;
}

async function fileSeed(seed) {
  const temp = privateTemp();
  return { seed, copies: async () => readdirSync(temp), content: async () => readFileSync(seed) };
}

const SEEDS = [
  { name: 'a SQLite file', make: async () => fileSeed((await sqlite.create()).file) },
  { name: 'a .sql file', make: () => fileSeed(sqlFile()) },
  {
    name: 'a PostgreSQL template',
    isMissing: postgres.isMissing,
    async make() {
      const { connection, ask } = await postgres.create();
      const all = async () =>
        (await postgres.ask("select datname from pg_database where datname like 'ensayo_sandbox%'")).map(
          ({ datname }) => datname,
        );
      const before = await all();
      const copies = async () => (await all()).filter((name) => !before.includes(name));
      return { seed: connection, copies, content: () => ask('select * from orders') };
    },
  },
];

describe.for(SEEDS)('a sandbox from $name', ({ make, isMissing }) => {
  const it = test.skipIf(isMissing);

  it("is shared by one attempt's tools and steps, and by nothing else", async () => {
    const { seed, copies, content } = await make();
    const before = await content();
    const tools = [
      sandboxed('remove', seed, { query: 'delete from orders where item = :input', readOnly: false }),
      sandboxed('read', seed),
    ];
    const replies = [
      xmlCall('remove', 'mug'),
      DONE,
      xmlCall('read', 'delete from orders'),
      xmlCall('read', COUNT),
      DONE,
    ];
    const steps = [{ say: 'Remove.' }, { say: 'Count.', expect: [{ sql: COUNT, equals: 2 }] }];
    const agent = createAgent({ model: scriptedModel({ replies }), tools });
    const run = await evaluate({
      agent,
      scenarios: [{ name: 'one', steps }],
      repeat: 4,
      concurrency: 2,
      strict: true,
    });
    expect(run.summary.passed).toBe(4);
    for (const attempt of run.attempts) {
      expect(attempt.steps.flatMap(({ toolsUsed }) => toolsUsed)).toMatchObject([
        { output: [{ rowsChanged: 1 }], simulated: true },
        { error: expect.stringContaining('read-only') },
        { output: [{ n: 2 }] },
      ]);
    }
    expect([await content(), await copies()]).toEqual([before, []]);
  });

  it.for([
    ['the CLI', 'SIGINT'],
    ['the CLI', 'SIGTERM'],
    ['a program', 'SIGINT'],
  ])('is dropped when %s gets %s during a query', async ([host, signal]) => {
    const { seed, copies } = await make();
    const endless = 'with recursive n(i) as (select 1 union all select i from n) select max(i) from n';
    const db = { type: 'sql', connection: '${NEVER_READ}', simulation: { type: 'sandbox', seed } };
    const replies = [xmlCall('db', endless), DONE];
    const project = {
      models: { main: { provider: 'scripted', replies } },
      tools: { db },
      agents: { clerk: { model: 'main', tools: ['db'] } },
      evaluations: { one: { agent: 'clerk', scenarios: [oneStep()] } },
    };
    const program = `import { createAgent, defineTool, evaluate, scriptedModel } from '${LIBRARY}';
      const tools = [defineTool(${JSON.stringify({ name: 'db', ...db })})];
      const agent = createAgent({ model: scriptedModel(${JSON.stringify({ replies })}), tools });
      await evaluate({ agent, scenarios: ${JSON.stringify([oneStep()])} });`;
    const { ensayo } = folderWith({ 'ensayo.yaml': project });
    const running = host === 'the CLI' ? ensayo(['eval']) : startNode(['--input-type=module', '-e', program]);
    const own = async () => (await copies()).filter((name) => name.includes('sandbox'));
    await eventually(async () => expect(await own()).toHaveLength(1));
    running.child.kill(signal);
    expect((await running).code).not.toBe(0);
    expect(await own()).toEqual([]);
  });
});

test('a SQLite sandbox opens no other file, its seed included', async () => {
  const { file, folder } = await sqlite.create();
  const calls = [`attach '${file}' as seed`, `vacuum into '${join(folder, 'out.db')}'`].map((sql) => [
    'db',
    sql,
  ]);
  const { toolsUsed } = await rehearse(agentThatCalls([sandboxed('db', file, { readOnly: false })], calls));
  expect(toolsUsed.map(({ error }) => error)).toEqual(
    calls.map(() => expect.stringContaining('no other file')),
  );
  expect(readdirSync(folder)).toEqual(['shop.db']);
});

test('a seed may be write-protected, and have its latest rows in a log', async () => {
  const { file } = await sqlite.create();
  const open = new Database(file).exec('pragma journal_mode = wal; delete from orders where id = 1');
  onTestFinished(() => open.close());
  chmodSync(file, 0o444);
  const { toolsUsed } = await rehearse(
    agentThatCalls([sandboxed('db', file, { readOnly: false })], [['db', 'delete from orders']]),
  );
  expect(toolsUsed[0].output).toEqual([{ rowsChanged: 2 }]);
});

test.for([
  ['is missing', () => join(folderWith().folder, 'gone.db'), 'there is no file'],
  [
    'is no database',
    () => join(folderWith({ 'a.db': 'Some words.'.repeat(20) }).folder, 'a.db'),
    'not a database',
  ],
  ['has a typo', () => sqlFile('creat table t (id);'), 'syntax error'],
  ['attaches a file', () => sqlFile("select 1; attach 'other.db' as other;"), 'no other file'],
])(
  'a seed that %s makes the attempt errored, and the real database is not asked',
  async ([, makeSeed, cause]) => {
    const real = await sqlite.create();
    const tool = sandboxed('db', makeSeed(), { connection: real.connection, readOnly: false });
    const temp = privateTemp();
    const attempt = await rehearse(agentThatCalls([tool], [['db', 'delete from orders']]));
    expect(attempt).toMatchObject({ status: 'errored', error: expect.stringContaining(cause) });
    expect([await real.ask(COUNT), readdirSync(temp)]).toEqual([[{ n: 3 }], []]);
  },
);

test('a broken seed is noticed even if the call had stopped waiting for it', async () => {
  const tool = sandboxed('db', sqlFile('nonsense'), { timeoutMs: 1 });
  expect((await rehearse(agentThatCalls([tool], [['db', COUNT]]))).status).toBe('errored');
});

test.skipIf(postgres.isMissing)('a template that does not exist makes the attempt errored', async () => {
  const { connection } = await postgres.create();
  const seed = Object.assign(new URL(connection), { pathname: 'no_such_template' }).href;
  const attempt = await rehearse(agentThatCalls([sandboxed('db', seed)], [['db', COUNT]]));
  expect(attempt).toMatchObject({ status: 'errored', error: expect.stringContaining('no_such_template') });
});

test('live use never touches the sandbox, and a sandbox of another dialect is pointed out', async () => {
  const real = await sqlite.create(`${SHOP} delete from orders;`);
  expect(await sandboxed('db', sqlFile(), { connection: real.connection }).run(COUNT)).toEqual([{ n: 0 }]);
  const attempt = await rehearse(
    agentThatCalls([sandboxed('db', sqlFile(), { dialect: 'mysql' })], [['db', COUNT]]),
  );
  expect(attempt).toMatchObject({
    status: 'passed',
    warnings: [expect.stringMatching(/MySQL tool with a SQLite/)],
  });
});

test('only a database tool can have a sandbox', async () => {
  const agent = agentThatCalls([spyTool('mail')], ['mail']);
  const simulations = { mail: { type: 'sandbox', seed: sqlFile() } };
  await expect(rehearse(agent, { simulations })).rejects.toThrow('"mail" cannot have a sandbox');
});

describe('the check "sql"', () => {
  const judged = (tools, ...checks) =>
    rehearse(agentThatCalls(tools, []), { scenarios: [oneStep(...checks)] });

  test('compares a value or rows, or wants any row, and changes nothing', async () => {
    const first = 'select id, item from orders where id = 1';
    const cases = [
      [{ sql: 'with x as (select 1) delete from orders' }, false, 'readonly'],
      [{ sql: COUNT, equals: 3 }, true, 'gave 3'],
      [{ sql: COUNT, equals: 0 }, false, 'to give 0, but it gave [{"n":3}]'],
      [{ sql: 'select null', equals: null }, true, 'null'],
      [{ sql: first, equals: 1 }, false, 'mug'],
      [{ sql: first, equals: [{ id: 1, item: 'mug' }] }, true, 'mug'],
      [{ sql: `${first} and 0`, equals: [] }, true, '[]'],
      [{ sql: first, rows: [{ item: { $matches: '^m' } }] }, true, 'match'],
      [{ sql: first, rows: [] }, false, 'mug'],
      [{ sql: 'select * from orders', rows: { $contains: { status: 'shipped' } } }, true, 'shipped'],
      [{ sql: first }, true, 'at least one row'],
      [{ sql: `${first} and 0` }, false, 'it gave no rows'],
      [{ sql: 'select * from typo' }, false, 'no such table'],
    ];
    const { status, checks } = await judged([sandboxed('db', sqlFile())], ...cases.map(([check]) => check));
    expect(checks).toMatchObject(
      cases.map(([, passed, reason]) => ({ passed, reason: expect.stringContaining(reason) })),
    );
    expect(status).toBe('failed');
  });

  test('says so when there is no sandbox, several, or a broken one', async () => {
    const check = { sql: COUNT, equals: 3 };
    const none = await judged([spyTool('mail')], check);
    expect([none.status, none.checks[0].reason]).toEqual([
      'failed',
      expect.stringContaining('has no sandbox'),
    ]);
    const tools = [sandboxed('a', sqlFile()), sandboxed('b', sqlFile(`${SHOP} delete from orders;`))];
    const several = await judged(tools, check, { ...check, tool: 'a' }, { ...check, tool: 'b' });
    expect(several.checks).toMatchObject([
      { reason: expect.stringContaining('one of: a, b') },
      { passed: true },
      { passed: false },
    ]);
    expect((await judged([sandboxed('db', sqlFile('nonsense'))], check)).status).toBe('errored');
  });

  test.for([
    [{ sql: COUNT, rows: [], equals: 1 }, 'not both'],
    [{ sql: COUNT, rows: { n: 3 } }, 'Give a list of rows'],
    [{ contains: 'x', rows: [] }, 'does not go with'],
    [{ equals: 3 }, 'Expected text'],
  ])('refuses %j', async ([check, message]) => {
    await expect(judged([spyTool('mail')], check)).rejects.toThrow(message);
  });
});

test('a seed in Windows-1252 keeps its accents', async () => {
  const seed = sqlFile(Buffer.from("create table names as select 'José' as name", 'latin1'));
  const attempt = await rehearse(agentThatCalls([sandboxed('db', seed)], [['db', 'select * from names']]));
  expect(attempt.steps[0].toolsUsed[0].output).toEqual([{ name: 'José' }]);
});
