import { describe, expect, test } from 'vitest';
import { DECIMAL, ID } from '../../../test/awkward-json.ts';
import { mysqlServer, postgresServer, sqlite } from '../../../test/databases.ts';
import { readJson, writeJson } from '../../definitions/json.ts';
import { defineTool } from '../../index.ts';

const [postgres, mysql] = await Promise.all([
  postgresServer('database values'),
  mysqlServer('database values'),
]);

const LONG = BigInt(ID);
const DOCUMENT = `{"id":${ID},"all":[${DECIMAL},null]}`;

const asker =
  ({ connection }) =>
  (query, args = {}) => {
    const input = {
      type: 'object',
      properties: Object.fromEntries(Object.keys(args).map((name) => [name, {}])),
    };
    return defineTool({ name: 'db', type: 'sql', connection, query, input, readOnly: false }).run(args);
  };

describe.each([sqlite, postgres, mysql])('$name', (server) => {
  test.skipIf(server.isMissing)('long numbers are bound and read digit for digit', async () => {
    const [amount, json] = {
      SQLite: ['text', 'text'],
      PostgreSQL: ['numeric', 'jsonb'],
      MySQL: ['decimal(30, 9)', 'json'],
    }[server.name];
    const ask = asker(
      await server.create(`create table t (id bigint, code varchar(30), amount ${amount}, doc ${json});
        insert into t (id, code) values (${LONG + 1n}, '${LONG + 1n}');`),
    );
    const row = { id: LONG, code: LONG, amount: readJson(DECIMAL), doc: readJson(DOCUMENT) };
    await ask('insert into t values (:id, :code, :amount, :doc)', row);
    const stored = server === sqlite ? { amount: DECIMAL, doc: DOCUMENT } : {};
    for (const column of ['id', 'code'])
      expect(await ask(`select * from t where ${column} = :id`, { id: LONG })).toEqual([
        { ...row, code: ID, ...stored },
      ]);
    await expect(ask('select :text as a', { text: 'a\ud800' })).rejects.toThrow('half of a character');
  });
});

test.skipIf(postgres.isMissing)(
  'PostgreSQL takes a list as JSON or as an array, whichever its place wants',
  async () => {
    const ask = asker(
      await postgres.create(
        'create domain labels as jsonb; create table t (tags jsonb, more labels, ids bigint[]);',
      ),
    );
    for (const tags of [[], ['a', { id: LONG }, [1], null]]) {
      expect(await ask('select :tags::jsonb as a', { tags })).toEqual([{ a: tags }]);
      expect(await ask('select cast(:tags as json) as a', { tags })).toEqual([{ a: tags }]);
      const row = { tags, more: tags, ids: [LONG, null] };
      expect(await ask('insert into t values (:tags, :more, :ids) returning *', row)).toEqual([row]);
    }
    expect(await ask('select 1 = any(:ids) as a', { ids: [] })).toEqual([{ a: false }]);
    expect(writeJson(await ask('select :all::jsonb[] as a', { all: [{ id: LONG }] }))).toBe(
      `[{"a":[{"id":${ID}}]}]`,
    );
    await expect(ask('select :tags from nothing', { tags: [] })).rejects.toThrow('"nothing" does not exist');
  },
);
