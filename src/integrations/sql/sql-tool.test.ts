import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, LIBRARY, startNode } from '../../../test/cli.ts';
import { eventually, mysqlServer, postgresServer, SHOP, sqlite } from '../../../test/databases.ts';
import { closedUrl } from '../../../test/servers.ts';
import { defineTool } from '../../index.ts';

const [postgres, mysql] = await Promise.all([
  postgresServer('database tools'),
  mysqlServer('database tools'),
]);

const sqlTool = ({ connection }, settings = {}) =>
  defineTool({ name: 'db', type: 'sql', connection, ...settings });
const takes = (...names) => ({
  type: 'object',
  properties: Object.fromEntries(names.map((name) => [name, {}])),
});

const DIGITS = `create table digits (d integer); insert into digits values ${[...'0123456789'].map((d) => `(${d})`)};`;
const digits = (times) => Array.from({ length: times }, (_, index) => `digits d${index}`).join(', ');
const RUNAWAY = `select count(*) as runaway from ${digits(14)}`;
const ENDLESS = 'with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) from n';

/** How many runaway queries a server is working on. */
const RUNNING = {
  PostgreSQL:
    "select 1 from pg_stat_activity where datname = current_database() and query like 'select count(*) as runaway%'",
  MySQL:
    "select 1 from information_schema.processlist where db = database() and info like 'select count(*) as runaway%'",
};

const WRITES = {
  all: [
    'delete from orders',
    'drop table orders',
    'create table other (id integer)',
    'select 1; delete from orders',
    'commit; delete from orders',
    'set transaction read write',
    '/* select */ delete from orders',
    'with x as (select 1) delete from orders',
  ],
  SQLite: [
    'pragma user_version = 7',
    'pragma journal_mode = wal',
    'pragma query_only = off; delete from orders',
  ],
  PostgreSQL: [
    'with gone as (delete from orders returning id) select * from gone',
    'explain analyze delete from orders',
    'select * into other from orders',
    "select set_config('transaction_read_only', 'off', true)",
    'select empty_orders()',
    "select set_config('transaction_read_only', null, true), empty_orders()",
    'select lo_create(0)',
    'do $$ begin commit; delete from orders; end $$',
  ],
  MySQL: [
    'set statement tx_read_only = 0 for delete from orders',
    'begin not atomic set session transaction read write; commit; delete from orders; end',
    '/*!99999 select */ delete from orders',
    'select empty_orders()',
    "select * from orders into outfile 'orders.txt'",
    "select 1 /*! into dumpfile 'one.txt' */",
  ],
};

const EMPTY_ORDERS = {
  SQLite: '',
  PostgreSQL: 'create function empty_orders() returns int language sql as $$ delete from orders; select 1 $$',
  MySQL: 'create function empty_orders() returns int deterministic begin delete from orders; return 1; end',
};

describe.for([sqlite, postgres, mysql])('$name', (server) => {
  const it = test.skipIf(server.isMissing);

  it('binds arguments, and leaves strings and comments alone', async () => {
    const database = await server.create();
    const query = `select id, ':id' as a /* :no */ from orders -- it's :no
      where item = :item or id = :id or id = :id + 1 order by id limit :most;`;
    const tool = sqlTool(database, { query, input: takes('item', 'id', 'most') });
    expect(await tool.run({ item: 'señal ☕', most: 5 })).toEqual([{ id: 3, a: ':id' }]);
    expect(await tool.run({ id: 1, most: 5 })).toMatchObject([{ id: 1 }, { id: 2 }]);
    expect(await tool.run({ item: "' or 1=1 --", most: 5 })).toEqual([]);
    const byText = sqlTool(database, { query: 'select id from orders where item = :input' });
    expect(await byText.run('mug')).toEqual([{ id: 1 }]);
  });

  it('tells the model the dialect, and reads its SQL out of a fence', async () => {
    const tool = sqlTool(await server.create(), { description: 'Ask the shop.' });
    expect(tool.description).toMatch(new RegExp(`^Ask the shop\\. .*${server.name}.*read-only`));
    const sql = 'select count(*) as n from orders';
    for (const text of [
      sql,
      `\`\`\`sql\n${sql};\n\`\`\``,
      `\`\`\`${sql}\`\`\``,
      `\`${sql}\``,
      `-- Count.\n${sql}`,
    ]) {
      expect(await tool.run(text)).toEqual([{ n: 3 }]);
    }
    await expect(tool.run('select nothing from orders')).rejects.toThrow(
      new RegExp(`${server.name}: .*nothing`),
    );
    await expect(tool.run(' -- ')).rejects.toThrow('no SQL statement');
  });

  it('gives values as JSON, losing no digit and no column', async () => {
    const database =
      await server.create(`create table t (big bigint, price decimal(8, 2), day date, gap integer);
      insert into t values (9007199254740993, 12.50, '2024-02-29', null);`);
    expect(await sqlTool(database).run('select t.*, 7 as price from t')).toEqual([
      { big: 9007199254740993n, price: 12.5, day: '2024-02-29', gap: null, price_2: 7 },
    ]);
  });

  it('is read-only by default, whatever the SQL tries', async () => {
    const database = await server.create(SHOP + EMPTY_ORDERS[server.name]);
    const tool = sqlTool(database);
    for (const sql of [...WRITES.all, ...WRITES[server.name]])
      await expect(tool.run(sql), sql).rejects.toThrow();
    await expect(sqlTool(database, { query: 'delete from orders' }).run('')).rejects.toThrow('read-only');
    expect(await database.ask('select id from orders')).toHaveLength(3);
  });

  it('writes when allowed, one statement at a time', async () => {
    const database = await server.create();
    const tool = sqlTool(database, { readOnly: false, maxRows: 1 });
    expect(await tool.run("update orders set status = 'void' where id < 3")).toEqual([{ rowsChanged: 2 }]);
    await expect(tool.run('begin')).rejects.toThrow('transaction of its own');
    await expect(tool.run('select 1; delete from orders')).rejects.toThrow();
    expect(await tool.run("delete from orders where status = 'void' returning status")).toEqual([
      { status: 'void' },
      { truncated: expect.stringContaining('limit of 1 row') },
    ]);
    expect(await database.ask('select id from orders')).toEqual([{ id: 3 }]);
  });

  it('cuts a result at its limits, and says so', async () => {
    const database = await server.create(
      `${DIGITS} create table page (body text); insert into page values ('${'x'.repeat(50_000)}');`,
    );
    const tool = sqlTool(database);
    const many = await tool.run(`select d0.d from ${digits(12)} limit 1000000000000`);
    expect([many.length, many.at(-1)]).toEqual([1001, { truncated: expect.stringContaining('1000 rows') }]);
    const exact = await tool.run(`select d0.d from ${digits(3)}`);
    expect([exact.length, exact.at(-1)]).toEqual([1000, { d: expect.any(Number) }]);
    const wide = await tool.run(`select body from page, ${digits(4)}`);
    expect(wide.at(-1).truncated).toContain('8 MiB');
  });

  it('stops a runaway query at its time limit', async () => {
    const database = await server.create(DIGITS);
    await expect(sqlTool(database, { timeoutMs: 500 }).run(RUNAWAY)).rejects.toThrow(
      'timed out after 500 ms',
    );
    // A reader that was still at work would keep this from its lock.
    expect(await sqlTool(database, { readOnly: false }).run('drop table digits')).toHaveLength(1);
  });

  it('answers other calls during a runaway query, and stops that at an abort', async () => {
    const database = await server.create(DIGITS);
    const tool = sqlTool(database, { timeoutMs: 600_000 });
    const running = (count) =>
      RUNNING[server.name] &&
      eventually(async () => expect(await database.ask(RUNNING[server.name])).toHaveLength(count));
    const controller = new AbortController();
    const runaway = tool.run(RUNAWAY, { signal: controller.signal }).catch((error) => error.message);
    await running(1);
    const others = await Promise.all(Array.from({ length: 20 }, (_, n) => tool.run(`select ${n} as n`)));
    expect(others.flat()).toEqual(Array.from({ length: 20 }, (_, n) => ({ n })));
    controller.abort();
    expect(await runaway).toContain('stopped');
    await running(0);
  });

  it('lets a program end by itself', async () => {
    const { connection } = await server.create();
    const { stdout, code } = await startNode([
      '--input-type=module',
      '-e',
      `import { defineTool } from '${LIBRARY}';
       const tool = defineTool({ name: 'db', type: 'sql', connection: ${JSON.stringify(connection)} });
       console.log(JSON.stringify([await tool.run('select 1 as a'), await tool.run('select 2 as a')]));`,
    ]);
    expect([code, stdout]).toEqual([0, '[[{"a":1}],[{"a":2}]]\n']);
  });
});

describe.skipIf(postgres.isMissing)('PostgreSQL alone', () => {
  test('casts, dollar quotes, slices and nested comments hold no parameter', async () => {
    const query = String.raw`select :id::int as id, $a$ :no $$ $a$ as a, E'\' :no' as b, '\' as c, /* /* */ :no */
      (array[1, 2])[id:id] as d, count(*) over () as ":no" from orders where id = any(:ids)`;
    const tool = sqlTool(await postgres.create(), { query, input: takes('id', 'ids') });
    expect(await tool.run({ id: '7', ids: [2] })).toEqual([
      { id: 7, a: ' :no $$ ', b: "' :no", c: '\\', d: [2], ':no': 1 },
    ]);
  });

  test('what a function writes after making its transaction read-write is not kept', async () => {
    const database = await postgres.create(`${SHOP} create function sly() returns int language plpgsql as $$
      begin reset transaction_read_only; delete from orders; return 1; end $$`);
    await expect(sqlTool(database).run('select sly()')).rejects.toThrow(/read.only/);
    expect(await database.ask('select id from orders')).toHaveLength(3);
  });

  test('a query cannot reset read-only mode to move a sequence, which no rollback would undo', async () => {
    const database = await postgres.create('create sequence tickets');
    const sql = "select set_config('transaction_read_only', null, true), setval('tickets', 99)";
    await expect(sqlTool(database).run(sql)).rejects.toThrow(/read.only/);
    expect(await sqlTool(database).run("select set_config('app.user', 'a', true) as u")).toEqual([
      { u: 'a' },
    ]);
    expect(await database.ask('select last_value from tickets')).toEqual([{ last_value: '1' }]);
  });

  test('a value too large to hold fails the call, and so does a lost connection', async () => {
    const tool = sqlTool(await postgres.create());
    await expect(tool.run("select repeat('x', 80000000)")).rejects.toThrow('64 MiB');
    const mayWrite = sqlTool(await postgres.create(), { readOnly: false });
    await expect(mayWrite.run('select pg_terminate_backend(pg_backend_pid())')).rejects.toThrow('terminat');
    expect(await tool.run(`select '{"a":[1]}'::jsonb as j, array[1::int8] as l, 'NaN'::float8 as n`)).toEqual(
      [{ j: { a: [1] }, l: [1], n: 'NaN' }],
    );
  });
});

describe('SQLite alone', () => {
  test.for([true, false])('opens no other file, with readOnly %s', async (readOnly) => {
    const database = await sqlite.create();
    const other = join(database.folder, 'other.db');
    const tool = sqlTool(database, { readOnly });
    for (const sql of [
      `attach '${other}' as o`,
      `;/**/ATTACH'${other}'as o`,
      `vacuum "main"into'${other}'`,
    ]) {
      await expect(tool.run(sql)).rejects.toThrow('no other file');
    }
    await expect(tool.run(`select load_extension('${other}')`)).rejects.toThrow('not authorized');
    await expect(tool.run(`pragma temp_store_directory = '${database.folder}'`)).rejects.toThrow(
      'not allowed',
    );
    expect(readdirSync(database.folder)).toEqual(['shop.db']);
  });

  test('a write that is stopped halfway is undone', async () => {
    const database = await sqlite.create(SHOP + DIGITS);
    const controller = new AbortController();
    const sql = `insert into orders (item) select zeroblob(100000) from ${digits(3)} union all select * from (${ENDLESS})`;
    const write = sqlTool(database, { readOnly: false }).run(sql, { signal: controller.signal });
    await eventually(() => expect(statSync(database.file).size).toBeGreaterThan(1e6));
    controller.abort();
    await expect(write).rejects.toThrow('stopped');
    expect(await sqlTool(database).run('select count(*) as n from orders')).toEqual([{ n: 3 }]);
  });

  test('a runaway query ends with a program that is killed', async () => {
    const { connection, file } = await sqlite.create();
    const tools = { db: { type: 'sql', connection, readOnly: false } };
    const sql = `insert into orders (item) select 'x' union all select * from (${ENDLESS})`;
    const call = folderWith({ 'ensayo.yaml': { tools } }).ensayo(['call', 'db', sql]);
    await eventually(() => expect(existsSync(`${file}-journal`)).toBe(true));
    call.child.kill('SIGKILL');
    await call;
    expect(await sqlTool({ connection }, { readOnly: false }).run('delete from orders')).toEqual([
      { rowsChanged: 3 },
    ]);
  });

  test('a file that is missing is not made', async () => {
    const { folder } = folderWith();
    const tool = sqlTool({ connection: `sqlite:${join(folder, 'typo.db')}` }, { readOnly: false });
    await expect(tool.run('select 1')).rejects.toThrow(/typo\.db.*no such file/);
    expect(readdirSync(folder)).toEqual([]);
  });
});

test.for(['postgres', 'mysql'])(
  'a refused %s connection names the tool and the cause, not the password',
  async (scheme) => {
    const url = (await closedUrl()).replace('http://', `${scheme}://shop:s3cret-word@`);
    const { ensayo } = folderWith({ 'ensayo.yaml': { tools: { db: { type: 'sql', connection: '${DB}' } } } });
    const { code, stdout, stderr } = await ensayo(['call', 'db', 'select 1', '--json'], {
      env: { DB: `${url}/shop` },
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/"db".*could not be reached.*ECONNREFUSED/)]);
    expect(stdout + stderr).not.toContain('s3cret');
  },
);

test.for([
  [{ connection: 'shop.db' }, 'connection: This names no database'],
  [{ dialect: 'mysql' }, 'dialect: The connection is to SQLite'],
  [{ input: takes('id') }, 'input: Add a "query"'],
  [{ input: takes('email'), query: 'select :emial' }, 'Did you mean "email"?'],
  [{ simulation: { type: 'sandbox', seed: 'mysql://test/shop' } }, 'simulation.seed: A seed is'],
])('refuses the definition %j', ([settings, message]) => {
  expect(() => sqlTool({ connection: 'sqlite:shop.db' }, settings)).toThrow(message);
});
