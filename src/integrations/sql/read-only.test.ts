import { describe, expect, test } from 'vitest';
import { mysqlServer, postgresServer } from '../../../test/databases.ts';
import { defineTool } from '../../index.ts';

const [postgres, mysql] = await Promise.all([
  postgresServer('read-only database tools'),
  mysqlServer('read-only database tools'),
]);

const ask = ({ connection }, sql) => defineTool({ name: 'db', type: 'sql', connection }).run(sql);

describe.skipIf(postgres.isMissing)('PostgreSQL', () => {
  const RESET =
    "query_to_xml('select set_' || 'config(''transaction_read_only'', null, true)', true, true, '')";

  test.for([
    "select nextval('s')",
    "select setval('s', 99)",
    'select next_ticket()',
    `select ${RESET}, nextval('s')`,
    `select U&"set\\005fconfig"('transaction_read_only', null, true), nextval('s')`,
  ])('%s moves no sequence', async (sql) => {
    const database = await postgres.create(`create sequence s;
      create function next_ticket() returns bigint language plpgsql as $$
        begin return nextval('s'); end $$`);
    await expect(ask(database, sql)).rejects.toThrow(/read.only/);
    expect(await database.ask('select is_called from s')).toEqual([{ is_called: false }]);
  });

  test.for([
    'select pg_stat_reset()',
    `select pg_catalog."pg_create_physical_replication_slot"('slot')`,
    'select pg_switch_wal ()',
    "select 'it''s', pg_switch_wal()",
    "select query_to_xml('select pg_switch_wal()', true, true, '')",
  ])('%s, which no transaction holds back, is not sent', async (sql) => {
    await expect(ask(await postgres.create(), sql)).rejects.toThrow('read-only here');
  });

  test.for(['nextval(%', 'set_config'])('%s inside a string is only text', async (text) => {
    expect(await ask(await postgres.create(), `select '${text}' as text`)).toEqual([{ text }]);
  });
});

describe.skipIf(mysql.isMissing)('MySQL', () => {
  test.for(['select nextval(s)', 'select setval(s, 99)', 'select unlock_and_add_note()'])(
    '%s changes neither a sequence nor a table without transactions',
    async (sql) => {
      const database =
        await mysql.create(`create sequence s nocache; create table notes (n int) engine = myisam;
      create function unlock_and_add_note() returns int deterministic
        begin set session tx_read_only = 0; insert into notes values (nextval(s)); return 1; end`);
      await expect(ask(database, sql)).rejects.toThrow();
      expect(
        await ask(
          database,
          'select next_not_cached_value as next, (select count(*) from notes) as notes from s',
        ),
      ).toEqual([{ next: 1, notes: 0 }]);
    },
  );
});
