/** `npx tsx bench/chart.ts`: draws the figures of the manual's tables, so that the chart cannot differ from them. */
import { readFileSync, writeFileSync } from 'node:fs';

const PANELS = [
  { title: 'CPU for an iteration (less is better)', column: 'CPU for an iteration' },
  { title: 'Memory, 500 agents (less is better)', column: 'Memory, 500 agents' },
  { title: 'Right calls on local models (more is better)', column: 'Right (95% interval)' },
];
const ROW = 24;
const BARS_AT = 210;
const LONGEST = 320;

const tables = readFileSync('docs/measurements.md', 'utf8')
  .split('\n\n')
  .map((block) => block.split('\n').map((line) => line.split(/ ?\| ?/).slice(1, -1)));

/** The name of each row of the table that has this column, and its cell there. */
function cellsUnder(column: string): [name: string, cell: string][] {
  const [header, _rule, ...rows] = tables.find(([first]) => first?.includes(column)) ?? [];
  if (!header) throw new Error(`No table has the column "${column}".`);
  return rows.map((row) => [String(row[0]).replaceAll('`', ''), String(row[header.indexOf(column)])]);
}

const figureIn = (cell: string): number => Number.parseFloat(cell.replaceAll(',', ''));

const lines = PANELS.flatMap(({ title, column }) => {
  const cells = cellsUnder(column);
  const most = Math.max(...cells.map(([, cell]) => figureIn(cell)));
  const bars = cells.map(([name, cell]) => {
    const width = Math.round((LONGEST * figureIn(cell)) / most);
    const colour = name.startsWith('Ensayo') ? '#4f46e5' : '#a1a1aa';
    return [
      `<text x="16">${name}</text>`,
      `<rect x="${BARS_AT}" y="-13" width="${width}" height="16" rx="2" fill="${colour}"/>`,
      `<text x="${BARS_AT + width + 8}">${cell}</text>`,
    ].join('');
  });
  return ['', `<text x="16" font-weight="bold">${title}</text>`, ...bars];
}).slice(1);

writeFileSync(
  'docs/images/measurements.svg',
  [
    `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="${(lines.length + 1) * ROW}" font-family="sans-serif" font-size="13">`,
    '<title>Ensayo beside its peers</title>',
    '<rect width="100%" height="100%" fill="white"/>',
    ...lines.map((line, index) => `<g transform="translate(0 ${(index + 1) * ROW + 4})">${line}</g>`),
    '</svg>\n',
  ].join('\n'),
);
