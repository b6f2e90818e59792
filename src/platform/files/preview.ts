/** The scenarios in an uploaded file, or what is wrong with it. Nothing is stored. */

import { extname } from 'node:path';
import * as z from 'zod';
import { DefinitionError, describePath, invalid, type Problem } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { inMib, serverLimits } from '../../definitions/limits.ts';
import { english } from '../../definitions/reason.ts';
import { byteLength, quote } from '../../definitions/text.ts';
import { decodeText, NotText } from '../../network/decode-text.ts';
import {
  NO_SCENARIOS,
  scenarioOnLine,
  scenariosInYaml,
  type WrittenScenario,
} from '../../project/files/scenario-file.ts';
import { faultInFile } from '../../project/files/text-file.ts';
import { problemAt } from '../../project/tables/rows.ts';
import { readTable, type Table, type TableChoices } from '../../project/tables/table.ts';

const MOST_ROWS = 20;
const MOST_PROBLEMS = 100;

export const preview = z.object({
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  headerRow: z.int().optional(),
  columns: z.array(z.object({ header: z.string(), meaning: z.string().nullable() })),
  skipped: z.array(z.string()).describe('The headers that are not known, whose columns are ignored.'),
  rows: z
    .array(z.object({ number: z.int(), cells: z.array(z.string()) }))
    .describe(`The first ${MOST_ROWS}.`),
  rowCount: z.int(),
  scenarios: z.array(z.looseObject({ name: z.string() })).describe('Empty while there are problems.'),
  problems: z
    .array(
      z.object({
        place: z.string(),
        row: z.int().optional(),
        column: z.string().optional(),
        message: z.string(),
      }),
    )
    .describe(`The first ${MOST_PROBLEMS}. In a file that is no table, "row" is the line.`),
  problemCount: z.int(),
});

export type Preview = z.output<typeof preview>;

export interface PreviewJob extends TableChoices {
  name: string;
  bytes: Uint8Array;
}

type Found = Omit<Table, 'scenarios'> & { scenarios: object[] };
type TextReader = (name: string, text: string, problems: Problem[]) => WrittenScenario[];

const inLines: TextReader = (name, text, problems) =>
  text.split('\n').flatMap((line, index) => {
    if (line.trim() === '' || problems.length >= MOST_PROBLEMS) return [];
    return noting(problems, () => [scenarioOnLine(name, line, index + 1)]);
  });

const inYaml: TextReader = (name, text, problems) => noting(problems, () => scenariosInYaml(name, text));

const TEXT_READERS = new Map([
  ...['.yaml', '.yml', '.json'].map((ending) => [ending, inYaml] as const),
  ...['.jsonl', '.ndjson'].map((ending) => [ending, inLines] as const),
]);

export const ENDINGS = ['.csv', '.tsv', '.txt', '.xlsx', ...TEXT_READERS.keys()];

export async function previewOf({ name, bytes, ...choices }: PreviewJob): Promise<Preview> {
  const reader = TEXT_READERS.get(extname(name).toLowerCase());
  const found: Found = reader ? readText(name, bytes, reader) : await readTable(bytes, name, choices);
  const { rows, scenarios, problems, headerRow } = found;
  if (headerRow !== undefined && headerRow !== (choices.headerRow ?? headerRow))
    problems.unshift(
      problemAt(name, `Row ${choices.headerRow} is empty or too far down to be the header. Choose another.`),
    );
  if (byteLength(writeJson(scenarios)) > serverLimits.definitionBytes)
    problems.push(
      problemAt(
        name,
        `These scenarios pass the ${inMib(serverLimits.definitionBytes)} that an evaluation holds. Split the file.`,
      ),
    );
  return {
    ...found,
    rows: rows.slice(0, MOST_ROWS),
    rowCount: rows.length,
    scenarios: problems.length > 0 ? [] : (scenarios as Preview['scenarios']),
    problems: problems.slice(0, MOST_PROBLEMS).map((problem) => shown(problem, name)),
    problemCount: problems.length,
  };
}

function readText(name: string, bytes: Uint8Array, reader: TextReader): Found {
  const found: Found = { sheets: [], columns: [], skipped: [], rows: [], scenarios: [], problems: [] };
  const { scenarios, problems } = found;
  let text: string;
  try {
    text = decodeText(bytes);
  } catch (error) {
    if (!(error instanceof NotText)) throw error;
    return { ...found, problems: [problemAt(name, error.message)] };
  }
  const names = new Set<string>();
  for (const { definition, locate } of reader(name, text, problems)) {
    if (names.has(definition.name)) {
      const repeated = locate(
        invalid(['name'], `Two scenarios are named ${quote(definition.name)}. Rename one.`),
      );
      problems.push(...(repeated as DefinitionError).problems);
    }
    names.add(definition.name);
    scenarios.push(definition);
  }
  if (scenarios.length + problems.length === 0)
    problems.push(...faultInFile(name, undefined, NO_SCENARIOS).problems);
  return found;
}

function noting<Item>(problems: Problem[], read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return [];
  }
}

function shown({ place, path, message }: Problem, name: string): Preview['problems'][number] {
  // A sheet's name has no colon in it.
  const [, row, column] =
    /^[^:]*:(?: row )?(\d+)(?:, column ([A-Z]+))?/.exec(place?.slice(name.length) ?? '') ?? [];
  const text = [describePath(path), english(message)].filter(Boolean).join(': ');
  return { place: place ?? name, row: row === undefined ? undefined : Number(row), column, message: text };
}
