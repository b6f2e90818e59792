/** The manual is true: its examples run, its YAML is valid, its links resolve, and its generated pages are current. */
import { exec } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { parse as parseYaml, stringify } from 'yaml';
import { GENERATED_PAGES } from '../scripts/docs/pages.ts';
import { evaluation } from '../src/definitions/evaluation.ts';
import { isObject } from '../src/definitions/json.ts';
import { limits, serverLimits } from '../src/definitions/limits.ts';
import { parse } from '../src/definitions/parse.ts';
import { project } from '../src/definitions/project.ts';
import { folderWith, LIBRARY, ROOT, startNode } from './cli.ts';
import { answer, call, modelServer } from './servers.ts';

const FENCE = /^```(\w*)\n(.*?)^```$/gms;
/** Where the manual's examples find a model. The tests put their own server in its place. */
const MODEL_ADDRESS = 'http://127.0.0.1:8080/v1';
const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.md'))
    .map((file) => join('docs', file)),
];

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const proseOf = (page) => read(page).replace(FENCE, '');
const blocksOf = (page) => [...read(page).matchAll(FENCE)].map(([, language, text]) => ({ language, text }));
const fileNamedIn = (text) => /^(?:#|\/\/) (\S+\.\w+)\n/.exec(text)?.[1];

/** The guide shows what to add to a file, not the whole of it again. */
function merged(before, added) {
  if (!isObject(before) || !isObject(added)) return added;
  const changed = Object.entries(added).map(([key, value]) => [key, merged(before[key], value)]);
  return { ...before, ...Object.fromEntries(changed) };
}

test.each(Object.entries(GENERATED_PAGES))('%s is current, or needs "npm run docs"', (page, generate) => {
  expect(read(page)).toBe(generate());
});

test('every relative link leads to a file, and to a heading in it', () => {
  const anchorsOf = (page) =>
    [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const resolves = existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return resolves ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('every YAML example is a valid project, or valid settings of an evaluation', () => {
  // The guide's named files are checked by running them, below.
  const examples = PAGES.flatMap(blocksOf).filter(
    ({ language, text }) => language === 'yaml' && !fileNamedIn(text),
  );
  expect(examples.length).toBeGreaterThan(10);
  for (const { text } of examples) {
    const value = parseYaml(text);
    const schema = Object.keys(value).some((key) => key in project.shape) ? project : evaluation.partial();
    expect(() => parse(schema, value), text).not.toThrow();
  }
});

test.each([
  ['A project file', `${limits.fileBytes / 2 ** 20} MiB`],
  ['An xlsx scenario file', `${limits.workbookUnpackedBytes / 2 ** 20} MiB unpacked`],
  ['An xlsx scenario file', `${limits.workbookCells.toLocaleString('en')} cells`],
  ['A lock file', `${limits.lockBytes / 2 ** 20} MiB`],
  ['Nesting, in a file', `${limits.nesting} levels`],
  ['A fixed response', `${limits.fixedResponseBytes / 2 ** 10} KiB`],
  ["A model's reply", `${limits.replyChars.toLocaleString('en')} characters`],
  ["A tool's output", `${limits.toolOutputBytes / 2 ** 20} MiB`],
  ['A calculator expression', `${limits.expressionChars.toLocaleString('en')} characters`],
  ['One match of a regular expression', `${limits.regexMs / 1000} s`],
  [
    "A request's body",
    `${serverLimits.bodyBytes / 2 ** 20} MiB; ${serverLimits.definitionBytes / 2 ** 20} MiB`,
  ],
  ['A page of a list', `${serverLimits.longestPage} items`],
])('the page of limits agrees with the code: %s, %s', (subject, limit) => {
  const rows = read('docs/reference/limits.md').split('\n');
  expect(rows.find((row) => row.startsWith(`| ${subject}`))).toContain(` ${limit}`);
});

test("the guide's files and commands work in order, and print what it shows", async () => {
  const { folder } = folderWith();
  const { baseUrl, bodies } = await modelServer([answer('Sorry to hear that.')]);
  const projectFile = join(folder, 'ensayo.yaml');
  const commands: string[] = [];
  let settings = {};
  let printed = '';

  async function run(script) {
    commands.push(script);
    const local = script
      .replaceAll('npx --no ensayo', `"${process.execPath}" "${join(ROOT, 'dist/cli.cjs')}"`)
      .replaceAll(MODEL_ADDRESS, baseUrl);
    const env = { PATH: process.env.PATH, GITHUB_STEP_SUMMARY: 'step-summary.md' };
    const { stdout, stderr } = await promisify(exec)(`set -e\n${local}`, { cwd: folder, env });
    printed = stdout + stderr;
  }

  const guide = ['first-agent', 'first-rehearsal', 'in-ci'].flatMap((page) =>
    blocksOf(`docs/guide/${page}.md`),
  );
  for (const { language, text } of guide) {
    const file = fileNamedIn(text);
    if (file === 'ensayo.yaml') {
      settings = merged(settings, parseYaml(text));
      writeFileSync(projectFile, stringify(settings));
    } else if (file?.startsWith('.github/')) {
      const { steps } = parseYaml(text).jobs.replay;
      for (const step of steps) if (step.run && !step.run.startsWith('npm ')) await run(step.run);
    } else if (file) {
      writeFileSync(join(folder, file), text);
    } else if (language === 'text') {
      for (const line of text.trim().split('\n')) expect(printed).toContain(line.trim());
    } else if (!text.startsWith('npm ')) {
      await run(text);
    }
  }

  expect(commands.length).toBeGreaterThan(5);
  expect(bodies).toHaveLength(1);
  expect(readFileSync(join(folder, 'step-summary.md'), 'utf8')).toContain('refunds');
  // Only the first, live question refunded anything.
  expect(readFileSync(join(folder, 'refunds.txt'), 'utf8')).toBe('A-118\n');
});

test("the README's program refunds live, and not in its rehearsal", async () => {
  const replies = ['A-118', 'A-119'].flatMap((id) => [call('refund', { id }), answer('Refunded.')]);
  const { baseUrl, bodies } = await modelServer(replies);
  const program = blocksOf('README.md')
    .find(({ language }) => language === 'js')
    .text.replace("'ensayo'", `'${LIBRARY}'`)
    .replace(MODEL_ADDRESS, baseUrl);
  const { folder } = folderWith({ 'main.mjs': `const shop = { refund: console.log };\n${program}` });
  expect(await startNode(['main.mjs'], { cwd: folder })).toMatchObject({ code: 0, stdout: 'A-118\n' });
  expect(bodies).toHaveLength(4);
});
