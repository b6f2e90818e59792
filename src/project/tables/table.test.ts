import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { folderWith } from '../../../test/cli.ts';
import { english, inLanguage } from '../../definitions/reason.ts';
import { readTable, streamTable } from './table.ts';

const ROWS = [
  ['name', 'say', 'not contains', 'simulate:getOrder'],
  ['año', 'Order 0042', '0042', '0042'],
  ['año', 'Thanks', '', ''],
];
const SCENARIOS = [
  {
    name: 'año',
    simulations: { getOrder: { type: 'fixed', text: '0042' } },
    steps: [{ say: 'Order 0042', expect: [{ notContains: '0042' }] }, { say: 'Thanks' }],
  },
];
const joined = (rows, separator = ',', end = '\n') => rows.map((row) => row.join(separator)).join(end);
const read = (text, choices?) => readTable(Buffer.from(text), 's.csv', choices);
const faults = ({ problems }) =>
  problems.map(({ place, message }) => `${place}: ${english(message)}`).join('\n');
const workbook = (data) => writeWorkbook(data).toBuffer();

describe('CSV and TSV', () => {
  test.each([
    ...[',', ';', '\t', '|', ', '].map((separator) => [JSON.stringify(separator), joined(ROWS, separator)]),
    ['a mark and a sep= line', `\ufeffsep=;\r\n${joined(ROWS, ';', '\r\n')}`],
    ['a title', `Scenario\nRefunds, March, draft, 2, of 3\n\n${joined(ROWS, ';')}`],
    [
      'empty rows and columns',
      joined(
        ROWS.map((row) => ['', ...row, '']),
        ',,',
        '\n,,\n',
      ),
    ],
    ['Spanish', joined([[' NOMBRE', 'Mensaje', 'No_contiene', 'Simular: getOrder'], ...ROWS.slice(1)])],
    ['spaces around quotes', joined(ROWS.map((row) => row.map((cell) => ` "${cell}" `)))],
    ['a Markdown fence', `\`\`\`csv\n${joined(ROWS)}\n\`\`\`\n`],
    ['a repeated header', joined([ROWS[0], ROWS[1], ROWS[0], ROWS[2]])],
  ])('%s reads as a clean file does', async (_, text) => {
    const { scenarios, problems } = await read(text);
    expect({ scenarios, problems }).toEqual({ scenarios: SCENARIOS, problems: [] });
  });

  test.each([
    ['"Say ""hi""" ,"a" ', ['Say "hi"', 'a']],
    ['"Hi" ,"""a"""', ['Hi', '"a"']],
    ['"Hi,\nyou" ,"" ', ['Hi,\nyou', '']],
    ['"yes" or "no" ,"""a"" "', ['"yes" or "no"', '"a"']],
  ])('spaces after a closing quote change nothing in %j', async (row, cells) => {
    const { rows, problems } = await read(`say,contains\n${row}\n`);
    expect([rows[0]?.cells, problems]).toEqual([cells, []]);
  });

  test('usual headers of test sets are known, and an hour may have one digit', async () => {
    const { scenarios, problems } = await read(
      'prompt,expected_output,description,now\nHi,Hello,A note,2026-03-31 9:30',
    );
    expect([scenarios[0].steps[0].say, problems]).toEqual(['Hi', []]);
  });

  test('companions join their checks, and a goal makes a simulated user', async () => {
    const { scenarios } = await read(
      joined(
        [
          [
            'name',
            'objetivo',
            'called',
            'with',
            'veces',
            'not_called',
            'contains',
            'Ignorar mayusculas',
            'tags',
          ],
          ['a', 'Get it back', 'refund', 'id: 0042', '1', 'mail, pay', 'a, b', 'Sí', 'x, y'],
        ],
        ';',
      ),
    );
    const checks = [
      { called: 'refund', with: { id: '0042' }, times: 1 },
      { notCalled: 'mail' },
      { notCalled: 'pay' },
      { contains: 'a, b', ignoreCase: true },
    ];
    expect(scenarios).toEqual([
      { name: 'a', tags: ['x', 'y'], user: { goal: 'Get it back' }, expect: checks },
    ]);
  });

  test.each([
    ['name,user,contains\na,b,c', /"user" means. Choose its meaning/],
    ['name,say,contians\na,b,c', /row 1, column C: .*"contians" means/],
    ['name,say,decir\na,b,c', /column C: .*as column B does/],
    ['name,say\n,b\na,c', /row 2, column A .*empty/],
    ['name,say\na,Hello,you', /row 2, column C: "you" has no header/],
    ['name,say,contains\na,Hello, you,', /row 2, column B .*"Hello, you" may be one text/],
    ['name,say\na,"b\nc,d', /row 2, column B: A quotation mark/],
    ['name,say\na,"b\nc,say "d" now\ne,f', /row 2, column B: A quotation mark/],
    ['name,say,now\na,b,01/02/2026', /row 2, column C \("now"\): .*year first/],
    ['name,say,now\na,b,2026-01-01\na,c,2026-01-02', /row 3, column C .*a row above/],
    ['name,say,matches\na,b,c\na,b,(', /row 3, column C .*regular expression/],
    ['name,say,called,notCalled,with\na,b,c,d,e', /column E .*not clear which check/],
    ['name,say,simulate:t\na,b,{id: 1}', /column C .*not valid/],
    ['name,say\na,b\nc,d\na,e', /row 4, column A .*Two scenarios/],
    ['name,say,maxCalls\na,b,2\nTotal,,2', /row 3: .*row of totals/],
    ['say,maxCalls\nb,2\nTotal,2', /row 3: .*row of totals/],
    ['name,say\n', /no scenarios/],
    [Buffer.from('name,say\na,b', 'utf16le'), /not a text file/],
  ])('%j is refused with its place and cause', async (text, message) => {
    expect(faults(await read(text))).toMatch(message);
  });

  test('a problem has its row and column as data, and can be read in Spanish', async () => {
    const [{ row, column, message }] = (await read('name,say,maxCalls\na,b,few')).problems;
    expect([row, column, inLanguage('es', message)]).toEqual([
      2,
      'C',
      'Se esperaba un número entero, solo con dígitos, pero hay "few".',
    ]);
  });

  test('a person can choose what unknown columns mean', async () => {
    const text = 'Case;Line;Owner\na;Hi;Shop';
    expect(await read(text)).toMatchObject({
      columns: [{ header: 'Case', meaning: null }, {}, {}],
      rows: [{ number: 2, cells: ['a', 'Hi', 'Shop'] }],
    });
    expect(await read(text, { columns: ['name', 'say', 'ignore'] })).toMatchObject({
      scenarios: [{ name: 'a', steps: [{ say: 'Hi' }] }],
      problems: [],
    });
  });

  test("a person can choose the header's row", async () => {
    const choices = { headerRow: 1, columns: ['name', 'say'] };
    expect((await read('Case,Line\norder,Hi', choices)).scenarios).toEqual([
      { name: 'order', steps: [{ say: 'Hi' }] },
    ]);
  });

  test('a date with the year first may have slashes, and remarks are skipped', async () => {
    const { scenarios, problems } = await read('say,now,Remarks\nHi,2026/4/2,Ask the shop');
    expect(scenarios).toEqual([{ name: 'Hi', now: '2026-04-02', steps: [{ say: 'Hi' }] }]);
    expect(problems).toEqual([]);
  });

  test('scenarios come before the file has ended', async () => {
    function* endless() {
      yield Buffer.from('name,say\n');
      for (let row = 0; ; row++) yield Buffer.from(`s${row},${'a'.repeat(1000)}\n`);
    }
    const scenarios = streamTable(endless, 's.csv', {});
    expect((await scenarios.next()).value.definition.name).toBe('s0');
    await scenarios.return(undefined);
  });
});

describe('xlsx', () => {
  const day = new Date('2026-03-31');
  const withCell = async (header, cell) =>
    readTable(
      await workbook([
        ['name', 'say', header],
        ['a', 'b', cell],
      ]),
      's.xlsx',
    );

  test.each([
    ['0042', '0042'],
    [{ value: 42, format: '0000' }, '0042'],
    [{ value: 12.75, format: '0.00' }, '12.75'],
    [0.1 + 0.2, '0.3'],
    [true, 'TRUE'],
    [{ value: day, format: 'yyyy-mm-dd' }, '2026-03-31'],
  ])('%j is the text %s', async (cell, contains) => {
    expect((await withCell('contains', cell)).scenarios[0].steps[0].expect).toEqual([{ contains }]);
  });

  test.each([
    [{ value: 0.5, format: '0%' }, 'number format'],
    [{ value: 12.5, format: '0.00' }, 'number format'],
    [1e17, 'lost its digits'],
    [{ value: day, format: 'dd/mm/yyyy' }, 'date 2026-03-31'],
    [{ value: 'A2&B2', type: 'Formula' }, 'no saved result'],
  ])('%j is ambiguous as text', async (cell, cause) => {
    expect(faults(await withCell('contains', cell))).toMatch(new RegExp(`row 2, column C.*${cause}`));
  });

  test('a date in any format is a moment', async () => {
    expect((await withCell('now', { value: day, format: 'dd/mm/yyyy' })).scenarios[0].now).toBe('2026-03-31');
  });

  test('a merged name covers its rows', async () => {
    const data = [ROWS[0], [{ value: 'año', rowSpan: 2 }, ...ROWS[1].slice(1)], [null, 'Thanks']];
    expect((await readTable(await workbook(data), 's.xlsx')).scenarios).toEqual(SCENARIOS);
  });

  test('the one sheet with scenarios is found, and among several one must be named', async () => {
    const sheets = [
      ['Cover', [['Read me']]],
      ['A', ROWS],
      ['B', ROWS],
    ].map(([sheet, data]) => ({ sheet, data }));
    expect(await readTable(await workbook(sheets.slice(0, 2)), 's.xlsx')).toMatchObject({
      sheet: 'A',
      problems: [],
    });
    const bytes = await workbook(sheets);
    expect(faults(await readTable(bytes, 's.xlsx'))).toContain('s.xlsx#A');
    expect(await readTable(bytes, 's.xlsx', { sheet: 'B' })).toMatchObject({
      scenarios: SCENARIOS,
      problems: [],
    });
  });

  test('what is too large unpacked, or is no workbook, is refused', async () => {
    const { deflateRawSync } = await import('node:zlib');
    const header = Buffer.alloc(30);
    header.write('PK\x03\x04');
    header.writeUInt16LE(8, 8);
    header.writeUInt16LE(5, 26);
    const packed = deflateRawSync(Buffer.alloc(65 * 2 ** 20), { level: 1 });
    // The header says that the entry unpacks to nothing.
    header.writeUInt32LE(packed.length, 18);
    const bytes = Buffer.concat([header, Buffer.from('a.xml'), packed]);
    expect(faults(await readTable(bytes, 's.xlsx'))).toContain('64 MiB unpacked');
    const far = [[...Array(2000).fill(null), 'a'], ...Array(1000).fill([]), ['b']];
    expect(faults(await readTable(await workbook(far), 's.xlsx'))).toContain('2000000 cells');
    expect(faults(await readTable(Buffer.from('name,say'), 's.xlsx'))).toContain('not an xlsx workbook');
  });
});

describe('in a project', () => {
  const evaluate = (name, content, scenarios = name) =>
    folderWith({
      [name]: content,
      'ensayo.yaml': {
        models: { main: { provider: 'scripted', replies: ['<getOrder>a</getOrder>', 'ok', 'ok'] } },
        tools: { getOrder: { type: 'http', url: 'http://127.0.0.1:9' } },
        agents: { a: { model: 'main', tools: ['getOrder'] } },
        evaluations: { e: { agent: 'a', scenarios } },
      },
    }).ensayo(['eval', '--json']);

  test('a table runs, with its fixed responses', async () => {
    const runs = [
      evaluate('s.tsv', joined(ROWS, '\t')),
      evaluate('s.xlsx', await workbook([{ sheet: 'B', data: ROWS }]), 's.xlsx#B'),
    ];
    for (const run of await Promise.all(runs)) {
      const steps = [{ toolsUsed: [{ output: '0042', simulated: true }] }, { input: 'Thanks' }];
      expect(run.json().attempts).toMatchObject([{ status: 'passed', steps }]);
    }
  });

  test.each([
    ['s.csv', 'name,say,simulate:getOrdr\na,b,c', /row 2, column C.*Did you mean \\"getOrder/],
    [
      's.jsonl',
      '\n{"name":"a","steps":[{"say":"b:","say":"c"}]}',
      /s.jsonl:2: The key \\"say\\" is given twice/,
    ],
  ])('a fault in %s stops the run before it starts', async (name, text, message) => {
    expect(await evaluate(name, text)).toMatchObject({ code: 2, stdout: expect.stringMatching(message) });
  });
});

test('rows are one scenario however the accent in their name is encoded', async () => {
  const { scenarios } = await read(`name,say\naño,One\n${'año'.normalize('NFD')},Two`);
  expect(scenarios).toEqual([{ name: 'año', steps: [{ say: 'One' }, { say: 'Two' }] }]);
});
