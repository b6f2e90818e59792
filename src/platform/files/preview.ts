/** The scenarios in an uploaded file, or what is wrong with it. Nothing is stored. */

import { extname } from 'node:path';
import { PREVIEW_LIMITS, type Preview } from '../../definitions/api/projects.ts';
import { DefinitionError, describePath, invalid, type Problem } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { inMib, serverLimits } from '../../definitions/limits.ts';
import { reason, withData } from '../../definitions/reason.ts';
import { byteLength, quote } from '../../definitions/text.ts';
import { decodeText, NotText } from '../../network/decode-text.ts';
import {
  holdsScenario,
  NO_SCENARIOS,
  scenarioOnLine,
  scenariosInYaml,
  type WrittenScenario,
} from '../../project/files/scenario-file.ts';
import { faultInFile, LINE_END } from '../../project/files/text-file.ts';
import { problemAt } from '../../project/tables/rows.ts';
import { readTable, type Table, type TableChoices } from '../../project/tables/table.ts';

export interface PreviewJob extends TableChoices {
  name: string;
  bytes: Uint8Array;
}

type FileContents = Omit<Table, 'scenarios'> & { scenarios: object[] };
type TextReader = (name: string, text: string, problems: Problem[]) => WrittenScenario[];

const readJsonLines: TextReader = (name, text, problems) =>
  text.split(LINE_END).flatMap((line, index) => {
    if (!holdsScenario(line) || problems.length >= PREVIEW_LIMITS.problems) return [];
    return collectProblems(problems, () => [scenarioOnLine(name, line, index + 1)]);
  });

const readYaml: TextReader = (name, text, problems) =>
  collectProblems(problems, () => scenariosInYaml(name, text));

const TEXT_READERS = new Map([
  ...['.yaml', '.yml', '.json'].map((ending) => [ending, readYaml] as const),
  ...['.jsonl', '.ndjson'].map((ending) => [ending, readJsonLines] as const),
]);

export const ENDINGS = ['.csv', '.tsv', '.txt', '.xlsx', ...TEXT_READERS.keys()];

export async function previewOf({ name, bytes, ...choices }: PreviewJob): Promise<Preview> {
  const reader = TEXT_READERS.get(extname(name).toLowerCase());
  const found: FileContents = reader
    ? readTextUpload(name, bytes, reader)
    : await readTable(bytes, name, choices);
  const { rows, scenarios, problems, headerRow } = found;
  if (headerRow !== undefined && headerRow !== (choices.headerRow ?? headerRow))
    problems.unshift(problemAt(name, reason('files.badHeaderRow', { row: String(choices.headerRow) })));
  if (byteLength(writeJson(scenarios)) > serverLimits.definitionBytes)
    problems.push(
      problemAt(name, reason('files.scenariosTooLarge', { size: inMib(serverLimits.definitionBytes) })),
    );
  return {
    ...found,
    rows: rows.slice(0, PREVIEW_LIMITS.rows),
    rowCount: rows.length,
    scenarios: problems.length > 0 ? [] : (scenarios as Preview['scenarios']),
    problems: problems.slice(0, PREVIEW_LIMITS.problems).map((problem) => problemView(problem, name)),
    problemCount: problems.length,
  };
}

function readTextUpload(name: string, bytes: Uint8Array, reader: TextReader): FileContents {
  const found: FileContents = { sheets: [], columns: [], skipped: [], rows: [], scenarios: [], problems: [] };
  const { scenarios, problems } = found;
  let text: string;
  try {
    text = decodeText(bytes);
  } catch (error) {
    if (!(error instanceof NotText)) throw error;
    return { ...found, problems: [problemAt(name, error.reason)] };
  }
  const names = new Set<string>();
  for (const { definition, locate } of reader(name, text, problems)) {
    if (names.has(definition.name)) {
      const repeated = locate(invalid(['name'], reason('files.sameName', { name: quote(definition.name) })));
      problems.push(...(repeated as DefinitionError).problems);
    }
    names.add(definition.name);
    scenarios.push(definition);
  }
  if (scenarios.length + problems.length === 0) problems.push(...faultInFile(name, NO_SCENARIOS).problems);
  return found;
}

function collectProblems<Item>(problems: Problem[], read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DefinitionError)) throw error;
    for (const problem of error.problems) problems.push(problem);
    return [];
  }
}

function problemView(
  { place, row, column, path, message }: Problem,
  name: string,
): Preview['problems'][number] {
  const parts = [describePath(path), message].filter(Boolean);
  return { place: place ?? name, row, column, ...withData('message', reason('text.labelled', { parts })) };
}
