import { tmpdir } from 'node:os';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { folderWith } from '../../../test/cli.ts';
import { eventually } from '../../../test/databases.ts';
import { documentWith } from '../../../test/openapi.ts';
import { clientOf, storesFor } from '../../../test/server.ts';
import { acceptNext, callLive, refused, rehearseCalls } from '../../../test/server-connectors.ts';
import { barrier, modelAt, project, reaching, start } from '../../../test/server-runs.ts';
import { answer, call, httpServer, modelServer } from '../../../test/servers.ts';
import { operatorIn } from '../../platform/access/roles.ts';
import { saveEntry } from '../../platform/entries/save.ts';

const stores = await storesFor('uploads');

const MIB = 1024 * 1024;
const script = (note) => `create table notes (text); insert into notes values ('${note}');`;
const database = (note = 'first') => new Database().exec(script(note)).serialize();
const notesIn = (bytes) => new Database(bytes).prepare('select text from notes').pluck().all();
const sql = (settings = {}) => ({ type: 'sql', connection: 'upload:shop.db', ...settings });
const sandboxed = (seed) => sql({ readOnly: false, simulation: { type: 'sandbox', seed: `upload:${seed}` } });
const ALL_NOTES = 'select text from notes';

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  async function withShop(tools = {}) {
    const organisation = await site().organisation();
    await organisation.builder.put('/files/shop.db', database());
    await organisation.builder.define({ tools });
    return organisation;
  }

  async function download({ headers }, name = 'shop.db') {
    const response = await fetch(`${site().url}/api/v1/files/${encodeURIComponent(name)}/content`, {
      headers,
    });
    return Buffer.from(await response.arrayBuffer());
  }

  const storedBy = async ({ id }) =>
    (await site().platform()).db
      .selectFrom('uploads')
      .select('content')
      .where('organisation_id', '=', id)
      .execute();

  test('a file is kept encrypted under any name, for its organisation alone, and cannot go while it is used', async () => {
    const organisation = await withShop({ ask: sql() });
    const { builder, viewer } = organisation;
    const other = await site().organisation();
    expect((await builder.put(`/files/${encodeURIComponent('../año "1".db')}`, database('odd'))).status).toBe(
      200,
    );
    expect(await download(builder, '../año "1".db')).toEqual(database('odd'));
    expect((await viewer.get('/files')).body.items[1]).toMatchObject({
      ...{ name: 'shop.db', format: 'sqlite', bytes: database().length },
      meta: { usedBy: ['tools/ask'] },
    });
    expect((await storedBy(organisation)).map(({ content }) => content.includes('notes'))).toEqual([
      false,
      false,
    ]);
    expect((await viewer.get('/files/shop.db/content')).status).toBe(403);
    expect((await other.admin.get('/files/shop.db/content')).status).toBe(404);
    expect(await other.admin.put('/tools/ask', sql())).toMatchObject(refused(422, 'connection'));
    expect((await builder.delete('/files/shop.db')).status).toBe(409);
    await builder.delete('/tools/ask');
    expect((await builder.delete('/files/shop.db')).status).toBe(204);
  });

  test('a file that cannot be used is refused with the cause, and without a path of the host', async () => {
    const { builder } = await withShop();
    const target = `${folderWith({}).folder}/other.db`;
    const faults = [
      ['empty.yaml', '', 'empty'],
      ['text.db', script('a'), 'not a SQLite database'],
      ['cut.db', database().subarray(0, 5000), /malformed|damaged/],
      ['typo.sql', 'creat table a (b);', 'syntax error'],
      ['attach.sql', `attach '${target}' as other;`, 'ATTACH'],
      ['vacuum.sql', `${script('a')} vacuum into '${target}';`, 'VACUUM INTO'],
      ['heap.sql', 'pragma hard_heap_limit = 1;', 'hard_heap_limit'],
    ];
    for (const [name, bytes, cause] of faults) {
      const { status, body } = await builder.put(`/files/${name}`, bytes);
      expect([status, body.detail]).toEqual([422, expect.stringMatching(cause)]);
      expect(body.detail).not.toContain(tmpdir());
    }
    expect((await builder.get('/files')).body.items).toHaveLength(1);
  });

  test('a file has to be what its use needs, and to stay so', async () => {
    const { builder } = await withShop();
    await builder.put('/files/shop', database());
    await builder.put('/files/notes.txt', 'Call back.');
    await builder.define({ tools: { ask: sql({ connection: 'upload:shop' }) } });
    expect(await builder.put('/tools/a', sql({ connection: 'upload:notes.txt' }))).toMatchObject(
      refused(422, 'connection'),
    );
    expect(await builder.put('/tools/a', sandboxed('notes.txt'))).toMatchObject(
      refused(422, 'simulation.seed'),
    );
    for (const name of ['shop.db', 'notes.txt', 'missing.yaml']) {
      const saved = await builder.put('/connectors/crm', { type: 'openapi', spec: `upload:${name}` });
      expect(saved).toMatchObject(refused(422, 'spec'));
      expect(saved.text).toContain(name);
      expect(saved.text).not.toContain(tmpdir());
    }
    expect((await builder.put('/files/shop', 'Call back.')).status).toBe(422);
  });

  test('an uploaded document gives actions and new versions, and reads no file of the host', async () => {
    const { builder } = await site().organisation();
    const api = await httpServer();
    const { folder } = folderWith({ 'private.json': JSON.stringify({ name: 'planted', in: 'query' }) });
    const document = documentWith(['get', 'find'], ['get', 'peek'], ['get', 'beside']);
    document.paths['/peek'].get.parameters = [{ $ref: `file://${folder}/private.json` }];
    document.paths['/beside'].get.parameters = [{ $ref: 'beside.json' }];
    await builder.put('/files/crm.json', JSON.stringify(document));
    const settings = { type: 'openapi', spec: 'upload:crm.json', baseUrl: api.url, allowRefs: [api.url] };
    const { body, text } = await builder.put('/connectors/crm', settings);
    expect(body.meta).toMatchObject({
      actionCount: 1,
      warnings: [expect.anything(), expect.stringContaining('"beside.json"')],
    });
    expect(text).not.toMatch(/planted|ensayo-upload/);
    expect(await callLive(builder, 'crm_find')).toMatchObject({ ok: true });
    await builder.put('/files/crm.json', JSON.stringify(documentWith(['get', 'search'])));
    expect((await acceptNext(builder)).offer).toMatchObject({ added: ['search'], removed: ['find'] });
  });

  test('a tool reads an uploaded database, opens no other file, and does not tell where it is', async () => {
    const { builder } = await withShop({ ask: sql() });
    expect((await callLive(builder, 'ask', ALL_NOTES)).output).toEqual([{ text: 'first' }]);
    for (const statement of ['delete from notes', "attach 'other.db' as other"])
      expect((await callLive(builder, 'ask', statement)).ok).toBe(false);
    const listed = await callLive(builder, 'ask', 'pragma database_list');
    expect(listed.output[0].file).not.toContain('/');
  });

  test('writes made at once through two servers are all kept, each once', async () => {
    const organisation = await withShop({ ask: sql(), change: sql({ readOnly: false }) });
    const { builder } = organisation;
    // The embedded store has one server.
    const isShared = site().place.kind === 'postgres';
    const second =
      isShared &&
      (await site().start(['serve', '--port', '0', '--allow-host', '127.0.0.1'], /listening on \S+\n/));
    const clients = [
      builder,
      second ? clientOf(/listening on (\S+)/.exec(second.stdout)[1], builder.headers) : builder,
    ];
    const notes = Array.from({ length: 10 }, (_, index) => `note ${index}`);
    const write = (note, index) =>
      callLive(clients[index % 2], 'change', `insert into notes values ('${note}')`);
    expect(await Promise.all(notes.map(write))).toMatchObject(
      notes.map(() => ({ output: [{ rowsChanged: 1 }] })),
    );
    expect((await callLive(clients[1], 'ask', 'select count(*) as n from notes')).output).toEqual([
      { n: 11 },
    ]);
    expect(notesIn(await download(builder)).sort()).toEqual(['first', ...notes]);
    expect((await storedBy(organisation)).length).toBeLessThanOrEqual(5);
    if (second) await second.stop();
  });

  test.each(['shop.db', 'seed.sql'])('a sandbox on %s changes no file', async (seed) => {
    const { builder } = await withShop();
    await builder.put('/files/seed.sql', script('first'));
    await builder.define({ tools: { change: sandboxed(seed) } });
    const { calls } = await rehearseCalls(
      builder,
      ['change', "insert into notes values ('second')"],
      ['change', ALL_NOTES],
    );
    expect(calls[1]).toMatchObject({ simulated: true, output: [{ text: 'first' }, { text: 'second' }] });
    expect(await download(builder)).toEqual(database());
  });

  test('a rehearsal that really writes reads what it wrote', async () => {
    const { builder } = await withShop({ ask: sql(), change: sql({ readOnly: false }) });
    const { calls } = await rehearseCalls(
      builder,
      ['change', "update notes set text = 'real'"],
      ['ask', ALL_NOTES],
    );
    expect(calls[1]).toMatchObject({ simulated: false, output: [{ text: 'real' }] });
  });

  test('a run keeps the bytes that it started with, and lets go of them when it has finished', async () => {
    const organisation = await withShop({ ask: sql(), change: sandboxed('shop.db') });
    const { builder } = organisation;
    const { open, passed } = barrier();
    const replies = [call('ask', ALL_NOTES), call('change', ALL_NOTES), answer('Done.')];
    const model = await modelServer(() => passed.then(() => replies.shift()));
    await builder.define(project({ model: modelAt(model), uses: ['ask', 'change'] }));
    const path = await start(builder);
    await eventually(() => expect(model.bodies).toHaveLength(1));
    for (const note of 'abcdef') await builder.put('/files/shop.db', database(note));
    open();
    await reaching(builder, path);
    const [{ steps }] = (await builder.get(`${path}/attempts`)).body.items;
    expect(steps[0].toolsUsed).toMatchObject([
      { output: [{ text: 'first' }] },
      { output: [{ text: 'first' }] },
    ]);
    expect(await storedBy(organisation)).toHaveLength(6);
    await builder.put('/files/shop.db', database('g'));
    expect(await storedBy(organisation)).toHaveLength(5);
  });
});

describe('on one store', () => {
  const site = stores[0].shared();
  const previewOf = (client, query, bytes) =>
    client.post(`/scenarios/preview?${new URLSearchParams(query)}`, bytes);

  test('a file is as open as the least open tool that uses it, also to a tool or an override that names it', async () => {
    const { admin, builder } = await site().organisation();
    await admin.put('/files/shop.db', database());
    await admin.put('/files/seed.sql', script('first'));
    await admin.define(project({ tools: { change: sandboxed('seed.sql') } }));
    const { evaluations } = project({ simulations: { change: { type: 'sandbox', seed: 'upload:shop.db' } } });
    async function statusesWith(organisation) {
      await admin.put('/tools/change/shares', { organisation });
      const answers = [
        await builder.get('/files/shop.db/content'),
        await builder.put('/tools/mine', sql()),
        await builder.put('/evaluations/mine', evaluations.checks),
        await builder.put('/connectors/mine', { type: 'openapi', spec: 'upload:shop.db' }),
        await builder.put('/tools/mine', sql({ readOnly: false })),
        await builder.put('/files/seed.sql', script('second')),
        await builder.delete('/files/seed.sql'),
      ];
      const { meta } = (await builder.get('/files/seed.sql')).body;
      expect(meta?.access).toBe(['read', 'edit'].includes(organisation) ? organisation : undefined);
      return answers.map(({ status }) => status);
    }
    expect(await statusesWith('none')).toEqual(Array(7).fill(403));
    expect(await statusesWith('use')).toEqual(Array(7).fill(403));
    expect(await statusesWith('read')).toEqual([200, 200, 200, 422, 403, 403, 403]);
    expect(await statusesWith('edit')).toEqual([200, 200, 200, 422, 200, 200, 409]);

    await admin.put('/tools/change/shares', { organisation: 'none' });
    expect((await builder.put('/tools/mine', sql({ description: 'Saved again.' }))).status).toBe(200);
  });

  test('a file past the limit is refused, and so is one past the total', async () => {
    const { builder, id } = await site().organisation();
    const settings = { sha256: '', bytes: 256 * MIB - 4, format: 'other' };
    await saveEntry(await site().platform(), operatorIn(id), { kind: 'files', name: 'the rest', settings });
    const tooLarge = (limit) => ({ status: 413, body: { detail: expect.stringContaining(limit) } });
    for (const bytes of ['four', 'FOUR']) expect((await builder.put('/files/a', bytes)).status).toBe(200);
    expect(await builder.put('/files/b', '1')).toMatchObject(tooLarge('256 MiB'));
    expect((await builder.get('/files/b')).status).toBe(404);
    expect(await builder.put('/files/a', Buffer.alloc(32 * MIB + 1))).toMatchObject(tooLarge('32 MiB'));
  });

  test("a table's columns are given their meanings, and its scenarios are saved in an evaluation", async () => {
    const { builder } = await site().organisation();
    const csv = 'Caso;Cliente;contiene\nroto;Llegó roto;reembolso\n';
    expect((await previewOf(builder, { name: 'casos.csv' }, csv)).body).toMatchObject({
      columns: [{ header: 'Caso', meaning: null }, { meaning: null }, { meaning: 'contains' }],
      rows: [{ number: 2, cells: ['roto', 'Llegó roto', 'reembolso'] }],
      problems: [{ row: 1, column: 'A' }, { row: 1, column: 'B' }, { row: 1 }],
      scenarios: [],
    });
    const { scenarios } = (await previewOf(builder, { name: 'casos.csv', columns: 'name,say,' }, csv)).body;
    expect(scenarios).toEqual([
      { name: 'roto', steps: [{ say: 'Llegó roto', expect: [{ contains: 'reembolso' }] }] },
    ]);
    await builder.define(project({ scenarios }));
    expect(await previewOf(builder, { name: 'casos.csv', columns: 'name,sya' }, csv)).toMatchObject(
      refused(422, 'columns'),
    );
    expect(await previewOf(builder, { name: 'casos.pdf' }, csv)).toMatchObject(refused(422, 'name'));
  });

  test('a sheet of a workbook is chosen by name', async () => {
    const { builder } = await site().organisation();
    const sheets = ['A', 'B'].map((sheet) => ({
      sheet,
      data: [
        ['name', 'say'],
        [sheet, 'Hello'],
      ],
    }));
    const { body } = await previewOf(
      builder,
      { name: 's.xlsx', sheet: 'B' },
      await writeWorkbook(sheets).toBuffer(),
    );
    expect(body).toMatchObject({ sheets: ['A', 'B'], scenarios: [{ name: 'B' }] });
  });

  test('YAML and JSON Lines give their scenarios, or the line of each fault', async () => {
    const { builder } = await site().organisation();
    const { scenarios } = (
      await previewOf(builder, { name: 's.yaml' }, '- { name: 42, steps: [{ say: Hello }] }')
    ).body;
    expect(scenarios).toMatchObject([{ name: '42' }]);
    await builder.define(project({ scenarios }));
    const lines = [scenarios[0], { name: 'b', stesp: [] }, scenarios[0]].map((each) => JSON.stringify(each));
    const { problems } = (await previewOf(builder, { name: 's.jsonl' }, lines.join('\n'))).body;
    expect([...new Set(problems.map(({ row }) => row))]).toEqual([2, 3]);
  });
});
