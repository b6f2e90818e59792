/** Scenarios kept in a file of their own. */

import { extname } from 'node:path';
import * as z from 'zod';
import { invalid, type Path, under } from '../../definitions/errors.ts';
import { type ScenarioDefinition, scenario as scenarioSchema } from '../../definitions/evaluation.ts';
import { isObject, parseJson } from '../../definitions/json.ts';
import { settings } from '../../definitions/parse.ts';
import { format } from '../../definitions/project.ts';
import type { Evaluation, Scenario } from '../../evaluation/scenario.ts';
import { buildScenario } from '../build-scenario.ts';
import { fileNamed, type Origin } from '../origin.ts';
import { faultInFile, readBytes, readLines, readTextFile, shownPath } from './text-file.ts';
import { YamlSource } from './yaml-source.ts';

type Reader = (file: string, origin: Origin, sheet?: string) => Evaluation['scenarios'];

const NONE = 'There are no scenarios in this file. Add at least one.';
const list = z.array(scenarioSchema).min(1, NONE);
const namedList = settings({ format, scenarios: list });

export function scenariosAt(
  path: Path,
  definitions: ScenarioDefinition[],
  source: YamlSource,
  origin: Origin,
): Scenario[] {
  return definitions.map((definition, index) =>
    buildScenario(definition, origin, (error) => source.locate(under([...path, index], error))),
  );
}

const fromYaml: Reader = (file, origin) => {
  let scenarios: Scenario[] | undefined;
  function read(): Scenario[] {
    const source = new YamlSource(file, readTextFile(file));
    const { value } = source;
    if (!isObject(value)) return scenariosAt([], source.parse(list, value ?? []), source, origin);
    if (!('steps' in value || 'user' in value))
      return scenariosAt(['scenarios'], source.parse(namedList).scenarios, source, origin);
    return [buildScenario(source.parse(scenarioSchema), origin, source.locate)];
  }
  return () => (scenarios ??= read());
};

const fromJsonLines: Reader = (file, origin) =>
  async function* () {
    let isEmpty = true;
    for await (const { text, line } of readLines(file)) {
      if (text.trim() === '') continue;
      const value = parseJson(text);
      if (!isObject(value)) {
        throw faultInFile(
          file,
          line,
          'This line is not one whole JSON object. Write each scenario on a single line.',
        );
      }
      // Reading the line as YAML is slow, so that waits until something in it needs mending or pointing at.
      const source = (): YamlSource => new YamlSource(file, text, line);
      const definition = scenarioSchema.safeParse(value).data ?? source().parse(scenarioSchema);
      if (mayRepeatKey(text, value)) source();
      yield buildScenario(definition, origin, (error) => source().locate(error));
      isEmpty = false;
    }
    if (isEmpty) throw faultInFile(file, undefined, NONE);
  };

/** JSON.parse drops a repeated key, and its colon with it. Reading the line as YAML then names the key. */
const mayRepeatKey = (text: string, value: unknown): boolean =>
  text.split(/:|\\u003a/i).length !== JSON.stringify(value).split(/:|\\u003a/i).length;

const fromTable: Reader = (file, origin, sheet) =>
  async function* () {
    const { streamTable } = await import('../tables/table.ts');
    for await (const { definition, locate } of streamTable(readBytes(file), shownPath(file), { sheet }))
      yield buildScenario(definition, origin, locate);
  };

const READERS = new Map([
  ['.yaml', fromYaml],
  ['.yml', fromYaml],
  ['.json', fromYaml],
  ['.jsonl', fromJsonLines],
  ['.ndjson', fromJsonLines],
  ['.csv', fromTable],
  ['.tsv', fromTable],
  ['.xlsx', fromTable],
]);

/** Checks now that the file is there, and reads it when its scenarios are wanted. `a.xlsx#B` names a sheet. */
export function scenarioFile(named: string, origin: Origin): Evaluation['scenarios'] {
  const [, path = named, sheet] = /^(.*?\.xlsx)#(.+)$/i.exec(named) ?? [];
  const reader = READERS.get(extname(path).toLowerCase());
  if (!reader)
    throw invalid([], `"${path}" is not a scenario file. Use one of: ${[...READERS.keys()].join(', ')}.`);
  return reader(fileNamed(path, origin, []), origin, sheet);
}
