import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../../test/cli.ts';
import { english } from '../../definitions/reason.ts';
import { createAgent, defineTool, evaluate, scriptedModel } from '../../index.ts';
import { readProject } from '../files/project-file.ts';
import { readTable } from './table.ts';

const refund = defineTool({ name: 'refund', description: 'Refund.', run: () => 'real' });
const agent = (replies = ['done']) => createAgent({ model: scriptedModel({ replies }), tools: [refund] });

const run = (content, { name = 's.csv', replies } = {}) =>
  evaluate({ agent: agent(replies), scenarios: join(folderWith({ [name]: content }).folder, name) });
const said = ({ attempts }) => attempts.map(({ steps }) => steps.map(({ input }) => input));
const namesIn = async (...rows) => (await run(rows.join('\n'))).attempts.map(({ scenario }) => scenario);

describe('encodings', () => {
  const TEXTS = ['A café', '5 €', '¿Dónde está? “Año”', 'Größe ändern für Müller', 'não ação coração'];

  test.each([
    ['s.csv', 'windows-1252', ''],
    ['s.csv', 'utf-8', ''],
    ['s.txt', 'utf-16le', '\ufeff'],
    ['s.txt', 'utf-16be', '\ufeff'],
  ])('%s in %s says what was typed', async (name, encoding, mark) => {
    for (const text of TEXTS) {
      const bytes = iconv.encode(`${mark}name\tsay\r\na\t${text}\r\n`, encoding);
      expect(said(await run(bytes, { name }))).toEqual([[text]]);
    }
  });

  test.each([
    ['s.yaml', '- { name: a, steps: [{ say: Año 5 € }] }'],
    ['s.jsonl', '{"name": "a", "steps": [{"say": "Año 5 €"}]}'],
  ])('%s may be in Windows-1252 or UTF-16', async (name, text) => {
    for (const encoding of ['windows-1252', 'utf-16'])
      expect(said(await run(iconv.encode(text, encoding), { name }))).toEqual([['Año 5 €']]);
  });

  test.each(['utf-8', 'windows-1252'])(
    'in %s, the first accent may come anywhere in a long file',
    async (encoding) => {
      // Files are read 64 KiB at a time, and the last of these offsets cuts the character in two.
      for (const offset of [300_000, 2 ** 17 - 1]) {
        const text = `${'notes,say\n\x1b'.padEnd(offset - 1, 'a')},€ and more`;
        expect(said(await run(iconv.encode(text, encoding)))).toEqual([['€ and more']]);
      }
    },
  );

  test.each(['~{a~}', '+AGE-', 'charset=latin1 é', '😀', '\ufffd'])(
    '%s in UTF-8 stays as it is',
    async (say) => {
      const text = JSON.stringify({ name: 'a', steps: [{ say }] });
      expect(said(await run(text, { name: 's.json' }))).toEqual([[say]]);
    },
  );

  test('a project file may be in Windows-1252, and a scenario is saved to such a file whole', async () => {
    const files = {
      'ensayo.yaml': `models: { main: { provider: scripted, replies: [Señor] } }
agents: { a: { model: main, tools: [calculator] } }
evaluations: { e: { agent: a, scenarios: s.jsonl } }`,
      's.jsonl': '{"name": "año", "steps": [{"say": "Olé"}]}\n',
    };
    const { ensayo } = folderWith(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [name, iconv.encode(text, 'cp1252')])),
    );
    const { stdout: input } = await ensayo(['ask', 'a', '¿Qué?', '--json']);
    await ensayo(['scenario', '-', '--name', 'niño', '--to', 's.jsonl'], { input });
    expect((await ensayo(['eval', '--json'])).json().attempts).toMatchObject([
      { scenario: 'año', steps: [{ input: 'Olé', output: 'Señor' }] },
      { scenario: 'niño', steps: [{ input: '¿Qué?' }] },
    ]);
  });
});

describe('columns', () => {
  test('further columns are skipped, and listed in the plan', async () => {
    const others = [
      'ID',
      'Autor',
      'Owner',
      'Date',
      'Time',
      'No',
      'Title',
      'Status',
      'Order ID',
      'Fecha',
      'Tipo',
    ];
    const result = await run(`${others.join(';')};name;say\n${others.map(() => 'x;').join('')}a;Hi`);
    expect(said(result)).toEqual([['Hi']]);
    expect(result.plan.warnings.join()).toContain(`are skipped: "${others.join('", "')}".`);
  });

  test.each([
    ['contians', 'Did you mean "contains"'],
    ['notCaled', 'Did you mean "notCalled"'],
    ['nmae', 'Did you mean "name"'],
    ['wiht', 'Did you mean "with"'],
    ['contains 2', 'Did you mean "contains"'],
    ['Must not contain', 'To skip a column'],
    ['Expected tool', 'To skip a column'],
    ['simulate refund', 'Write "simulate:"'],
    ['history', 'need a YAML'],
  ])('the near miss %s is an error', async (header, advice) => {
    await expect(run(`say,${header}\nHi,x`)).rejects.toThrow(advice);
  });

  test('a tool may be named in another letter case', async () => {
    const { attempts } = await run('NAME,SAY,CALLED,SIMULATE:REFUND\na,Hi,Refund,Sent', {
      replies: ['<refund>1</refund>', 'done'],
    });
    expect(attempts).toMatchObject([
      { status: 'passed', steps: [{ toolsUsed: [{ output: 'Sent', simulated: true }] }] },
    ]);
  });
});

describe('names', () => {
  test('a row with an empty name, or the same name typed otherwise, goes on with the scenario above', async () => {
    const result = await run('name,say\nlate order,One\n,Two\nLate\u00a0order,Three\nb,Four\n,Five');
    expect(said(result)).toEqual([
      ['One', 'Two', 'Three'],
      ['Four', 'Five'],
    ]);
  });

  test('a row with no name keeps the one that it is given, wherever it moves', async () => {
    const long = 'A very long message that goes on and on until it has to be cut short';
    const rows = ['Hi,a', 'Same,a', 'Same,b', 'Twin,a', 'Twin,a', `${long} one,a`, `${long} two,a`];
    const names = await namesIn('say,contains', ...rows);
    expect([names[0], new Set(names).size]).toEqual(['Hi', 7]);
    const moved = await namesIn('say,contains,name', 'Same,c', ...rows.toReversed());
    expect(moved.slice(1).toReversed()).toEqual(names.with(3, names[4]).with(4, names[3]));
  });

  test('what may be a key is not part of a name', async () => {
    expect(await namesIn('say', 'Use sk-0123456789abcdef now')).toEqual([
      expect.stringMatching(/^Use … now \[/),
    ]);
  });
});

test('a tag is found in any letter case', async () => {
  const scenarios = ['Refunds ', 'orders'].map((tag) => ({ name: tag, tags: [tag], steps: [{ say: tag }] }));
  expect(said(await evaluate({ agent: agent(), scenarios, only: ['refunds'] }))).toEqual([['Refunds ']]);
});

describe('pasted YAML and JSON', () => {
  test.each([
    ['s.yaml', '```yaml\n- name: a\n```', 'belong to Markdown'],
    ['s.json', '// Ours\n[\n{"name": "a"}]', 'Remove this comment'],
    ['s.yaml', '- name: a\n\tnow: 2026-03-31', 'starts with a tab'],
    ['s.yaml', '- name:\u00a0a\n  now: 2026-03-31', 'no-break space'],
  ])('%s with %j is refused for its cause', async (name, text, cause) => {
    await expect(run(text, { name })).rejects.toThrow(cause);
  });

  const LINES = ['One', 'Two'].map((say) => JSON.stringify({ name: say, steps: [{ say }] }));

  test.each([
    ['CR line ends', LINES.join('\r')],
    ['a Markdown fence', ['```jsonl', ...LINES, '```'].join('\n')],
  ])('JSON Lines with %s is read', async (_, text) => {
    expect(said(await run(text, { name: 's.jsonl' }))).toEqual([['One'], ['Two']]);
  });

  test('a CRLF that falls between two chunks ends one line', async () => {
    const text = `${LINES[0].padEnd(2 ** 16 - 1)}\r\nbroken`;
    await expect(run(text, { name: 's.jsonl' })).rejects.toThrow('s.jsonl:2: ');
  });

  test('a decimal in quotes is a number, unless its point may mark thousands', async () => {
    const withBudget = (budget) =>
      folderWith({
        'ensayo.yaml': `models: { main: { provider: scripted, replies: [Hi] } }
agents: { a: { model: main, tools: [calculator] } }
evaluations: { e: { agent: a, budget: "${budget}", scenarios: [{ name: a, steps: [{ say: Hi }] }] } }`,
      }).folder;
    expect(readProject(withBudget('1.5')).definition.evaluations.e.budget).toBe(1.5);
    expect(() => readProject(withBudget('1.500'))).toThrow('Expected a number');
  });
});

describe('dates', () => {
  const momentsOf = async (...dates) => {
    const { scenarios, problems } = await readTable(
      Buffer.from(`say;now\nHi;${dates.join('\nHi;')}`),
      's.csv',
    );
    return problems[0] ? english(problems[0].message) : scenarios.map(({ now }) => now);
  };

  test.each([
    [['31/03/2026'], ['2026-03-31']],
    [['3/31/2026 2:05 PM'], ['2026-03-31 14:05']],
    [['4.4.2026 9:30'], ['2026-04-04 9:30']],
    [
      ['1 de abril de 2026', 'Apr 2, 2026', '03-dic-2026'],
      ['2026-04-01', '2026-04-02', '2026-12-03'],
    ],
    [
      ['01/02/2026', '31/03/2026'],
      ['2026-02-01', '2026-03-31'],
    ],
    [
      ['01/02/2026', '03/31/2026'],
      ['2026-01-02', '2026-03-31'],
    ],
  ])('%j is %j', async (dates, moments) => {
    expect(await momentsOf(...dates)).toEqual(moments);
  });

  test.each([[['01/02/2026', '03/04/2026']], [['01/02/2026', '31/03/2026', '03/31/2026']]])(
    'the column %j reads both ways',
    async (dates) => {
      expect(await momentsOf(...dates)).toContain('"01/02/2026" may have the day or the month first');
    },
  );

  test('a date outside a table is read in the same way', async () => {
    const { attempts } = await evaluate({
      agent: createAgent({
        model: scriptedModel({ replies: ['<current_time></current_time>', 'done'] }),
        tools: ['current_time'],
      }),
      scenarios: [{ name: 'a', now: '31/03/2026', steps: [{ say: 'When?' }] }],
    });
    expect(JSON.stringify(attempts[0].steps[0].toolsUsed[0].output)).toContain('2026-03-31');
  });
});

describe('cells that may not be what was meant', () => {
  const withRow = (row) => run(`name,say,notContains,notes\n${row}`);

  test.each([
    's,Refund 1,200 euros,done',
    's,Refund €1,200,done',
    's,Refund 12,50 euros,done',
    's,Refund 12,50,done',
    's,Hello, refund it,done',
    's,Refund 1,200 euros',
  ])('%s is refused', async (row) => {
    await expect(withRow(row)).rejects.toThrow(/row 2, column B .*may be one text, cut in two/);
  });

  test.each([
    ['s,"Refund 1,200 euros",done', 'Refund 1,200 euros'],
    ['s,"Refund 1",200 euros,done', 'Refund 1'],
    ['s,Order 118,118,a note', 'Order 118'],
    ['s,Order A-118,404,a note', 'Order A-118'],
    ['s,Add 100 and 100,200,', 'Add 100 and 100'],
    ['case 1,200 euros please,x,y', '200 euros please'],
  ])('%s is certain', async (row, say) => {
    expect(said(await withRow(row))).toEqual([[say]]);
  });

  test.each([
    '#¡REF!',
    '#N/D',
    '#N/A',
    '#¿NOMBRE?',
    '#¡DIV/0!',
    '#NV',
    '#WERT!',
    '#ЗНАЧ!',
    '#Н/Д',
    'Err:502',
  ])('%s is an error, except in a note', async (value) => {
    await expect(withRow(`s,Hi,${value},`)).rejects.toThrow(/column C .*shows an error/);
    expect(said(await withRow(`s,Hi,#1042!,${value}`))).toEqual([['Hi']]);
  });

  test('a number and the date after it are two cells', async () => {
    expect(said(await run('say,now\nOrder 42,31 Mar 2026'))).toEqual([['Order 42']]);
  });

  test('a sum and its result are two cells, but an amount is not', async () => {
    expect(said(await run('say,contains\nWhat is 17 * 23,391'))).toEqual([['What is 17 * 23']]);
    await expect(run('say,contains\nRefund 1,200')).rejects.toThrow('may be one text');
  });

  test('a long number that a spreadsheet has rounded is refused', async () => {
    await expect(withRow('s,Hi,1.23457E+18,')).rejects.toThrow('rounded this long number');
  });
});
