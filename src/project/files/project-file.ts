/** Opens a project file. Whatever is wrong with it is reported here, with its line. */
import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { EnsayoError, type Path, within } from '../../definitions/errors.ts';
import type { EvaluationDefinition } from '../../definitions/evaluation.ts';
import { isObject, mapValues } from '../../definitions/json.ts';
import { type ProjectDefinition, project as projectSchema } from '../../definitions/project.ts';
import type { Evaluation, Scenario } from '../../evaluation/scenario.ts';
import { Rehearsal } from '../../simulation/rehearsal.ts';
import { Assembly } from '../assemble.ts';
import { buildOverrides } from '../build-simulation.ts';
import { openConnectors } from '../connectors/open-all.ts';
import { modelNamed, type Origin } from '../origin.ts';
import { fileOrigin } from './environment.ts';
import { readLock } from './lock-file.ts';
import { scenarioFile, scenariosAt } from './scenario-file.ts';
import { readTextFile, shownPath } from './text-file.ts';
import { YamlSource } from './yaml-source.ts';

export const PROJECT_FILE = 'ensayo.yaml';
const USUAL_NAMES = [PROJECT_FILE, 'ensayo.yml', 'ensayo.json'];

export interface Project {
  definition: ProjectDefinition;
  origin: Origin;
  assembly: Assembly;
  evaluations: Record<string, Evaluation>;
  /** About the operations that a connector has skipped. */
  warnings: string[];
}

/** A project file that has been read, before anything is made of it. */
export interface ProjectFile {
  definition: ProjectDefinition;
  origin: Origin;
  source: YamlSource;
}

/** `path` is the file, or the folder that holds it. */
export function readProject(path = '.'): ProjectFile {
  const file = findFile(resolve(path));
  const source = new YamlSource(file, readTextFile(file));
  return { source, origin: fileOrigin(dirname(file)), definition: parseProject(source) };
}

export async function openProject(path?: string): Promise<Project> {
  const { definition, source, origin: unassembled } = readProject(path);
  try {
    const saved =
      Object.keys(definition.connectors).length > 0 ? readLock(unassembled.folder).connectors : {};
    const connectors = await openConnectors(definition.connectors, unassembled, saved);
    const assembly = await Assembly.of(definition, unassembled, connectors);
    const { origin } = assembly;
    const evaluations = mapValues(definition.evaluations, (evaluation, name) =>
      buildEvaluation(name, evaluation, { assembly, source, origin }),
    );
    return {
      definition,
      origin,
      assembly,
      evaluations,
      warnings: connectors.flatMap(({ warnings }) => warnings),
    };
  } catch (error) {
    throw source.locate(error);
  }
}

function findFile(path: string): string {
  const isFolder = existsSync(path) && statSync(path).isDirectory();
  const candidates = isFolder ? USUAL_NAMES.map((name) => join(path, name)) : [path];
  const file = candidates.find((candidate) => existsSync(candidate));
  if (file) return file;
  const missing = shownPath(candidates[0] ?? path);
  throw new EnsayoError(
    'no_project',
    `There is no ${missing}. Run "ensayo init", or name a project with --project.`,
  );
}

function parseProject(source: YamlSource): ProjectDefinition {
  const { value } = source;
  if (!isObject(value)) return source.parse(projectSchema, value ?? {});
  // A later format may differ in any way, so nothing else is worth saying about it.
  source.parse(projectSchema.pick({ format: true }), { format: value.format });
  const isEmptySection = ([key, section]: [string, unknown]): boolean =>
    section === null && key in projectSchema.shape;
  return source.parse(
    projectSchema,
    Object.fromEntries(Object.entries(value).filter((entry) => !isEmptySection(entry))),
  );
}

function buildEvaluation(
  name: string,
  { agent, judgeModel, userModel, budget, leaveOut, strict, simulations, scenarios }: EvaluationDefinition,
  { assembly, source, origin }: { assembly: Assembly; source: YamlSource; origin: Origin },
): Evaluation {
  const path: Path = ['evaluations', name];
  const settings = {
    agent: assembly.agent(agent, [...path, 'agent']),
    judgeModel:
      judgeModel === undefined ? undefined : modelNamed(judgeModel, origin, [...path, 'judgeModel']),
    userModel: userModel === undefined ? undefined : modelNamed(userModel, origin, [...path, 'userModel']),
    budget,
    otherTools: assembly.tools,
    overrides: within(path, () => buildOverrides(simulations, origin)),
    leaveOut: assembly.toolsNamed(leaveOut, [...path, 'leaveOut']).map((tool) => tool.name),
  };
  const rehearsal = within(path, () => Rehearsal.of({ ...settings, trial: false }));
  if (typeof scenarios === 'string') {
    return {
      ...settings,
      name,
      strict,
      scenarios: within([...path, 'scenarios'], () => scenarioFile(scenarios, origin)),
    };
  }
  const written: Scenario[] = scenariosAt([...path, 'scenarios'], scenarios, source, origin);
  for (const [index, { overrides }] of written.entries()) {
    within([...path, 'scenarios', index], () => rehearsal.overriddenBy(overrides));
  }
  return { ...settings, name, strict, scenarios: () => written };
}
