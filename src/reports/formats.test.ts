import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { AWKWARD, runWith } from '../../test/reported-project.ts';
import { csvReport } from './csv-report.ts';
import { junitReport } from './junit-report.ts';
import { markdownReport } from './markdown-report.ts';

const suiteIn = (xml) =>
  new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(xml).testsuites.testsuite;

const anyText = fc.string({
  unit: fc.constantFrom(...AWKWARD.split(/( )/), '`', '\n', '\r', '|', '\\', '&', '\udc00', '\n```\n'),
});

const forAnyText = (check) =>
  fc.assert(fc.asyncProperty(anyText, check), { seed: 1, numRuns: 100, examples: [[AWKWARD]] });

test('JUnit is valid XML whatever the text', () =>
  forAnyText(async (words) => {
    const xml = await text(junitReport(runWith(words, ['failed', 'errored'])));
    expect(XMLValidator.validate(xml)).toBe(true);
    expect(xml).not.toMatch(/[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|\]\]>/u);
    expect(suiteIn(xml).testcase).toHaveLength(2);
  }));

test('JUnit tells a failure from an error, and a passed retry from both', async () => {
  const run = runWith('a', ['passed', 'failed', 'errored', 'failed']);
  run.attempts()[3].retry = run.attempts()[0];
  const suite = suiteIn(await text(junitReport(run)));
  expect(suite).toMatchObject({ tests: '4', failures: '1', errors: '1' });
  const faults = suite.testcase.map((each) =>
    ['failure', 'error', 'flakyFailure'].filter((kind) => kind in each),
  );
  expect(faults).toEqual([[], ['failure'], ['error'], ['flakyFailure']]);
});

test('a stopped run is not green in JUnit, though all its attempts passed', async () => {
  const run = runWith('a', ['passed'], { cancelled: true, planned: 9 });
  expect(suiteIn(await text(junitReport(run))).errors).toBe('1');
});

test.each([junitReport, markdownReport, csvReport])(
  '%o says scripted, replayed and stopped',
  async (report) => {
    const run = runWith('a', ['passed'], { scripted: true, replayed: true, cancelled: true, planned: 9 });
    expect(await text(report(run))).toMatch(/Stopped after 1 of 9 attempts.*Replay: .*Scripted model: /s);
  },
);

test("in Markdown, no user's text stands outside code", async () => {
  const outsideCode = async (words) =>
    (await text(markdownReport(runWith(words))))
      .replace(/^(`{3,})text\n.*?^ {0,3}\1`* *$/gms, '')
      .replace(/<code>[^<\n]*<\/code>/g, '')
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
  const plain = await outsideCode('a');
  await forAnyText(async (words) => {
    expect(await outsideCode(words)).toBe(plain);
  });
});

test('Markdown fits in a comment, puts regressions first, and counts what it leaves out', async () => {
  const words = '語'.repeat(40);
  const lists = { regressed: [`${words} 499`], recovered: [], fixed: [], added: [], removed: [] };
  const changes = { since: 'before', passRateBefore: 1, ...lists };
  const markdown = await text(markdownReport(runWith(words, Array(500).fill('failed'), { changes })));
  const shown = markdown.match(/<summary>.*/g);
  expect(Buffer.byteLength(markdown)).toBeLessThan(65_536);
  expect(markdown).toMatch(/^### ❌ 1 scenario regressed\./);
  expect(shown[0]).toContain(' 499<');
  expect(markdown).toContain(`Left out for length: ${500 - shown.length} attempts`);
});

test.each(['=1+1', '+1', '-1', '@SUM(A1)', '\t=1'])('in CSV, %j stays text', async (formula) => {
  const [row] = parse(await text(csvReport(runWith(formula))), { columns: true, bom: true });
  expect(row).toMatchObject({ scenario: `'${formula} 0`, input: `'${formula}`, model: `'${formula}` });
});

test('in CSV, a cost has no digits that adding left behind', async () => {
  const run = runWith('a');
  run.attempts()[0].usage.cost = 0.1 + 0.2;
  expect(parse(await text(csvReport(run)), { columns: true, bom: true })[0].cost).toBe('0.3');
});

test("CSV is marked as UTF-8, and no cell passes Excel's limit", async () => {
  let csv = '';
  for await (const piece of csvReport(runWith('ñ,"\n'.repeat(20_000)))) csv += piece;
  const [, row] = parse(csv, { bom: true });
  expect(csv[0]).toBe('\ufeff');
  expect(row[0]).toMatch(/^ñ,"\nñ/);
  expect(Math.max(...row.map((cell) => cell.length))).toBeLessThan(32_768);
});
