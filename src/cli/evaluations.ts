import { REHEARSAL_VARIABLE } from '../context/rehearsal.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { own } from '../definitions/json.ts';
import { listNames, unknownName } from '../definitions/text.ts';
import type { Evaluation } from '../evaluation/scenario.ts';
import { openProject, type Project } from '../project/files/project-file.ts';
import type { CommonOptions } from './command.ts';

/** From here on the whole process is a rehearsal, and so is any command that the user's code starts. */
export function openForRehearsal({ project }: CommonOptions): Promise<Project> {
  process.env[REHEARSAL_VARIABLE] = '1';
  return openProject(project);
}

/** The name may be left out when the project has only one. */
export function chooseEvaluation({ evaluations }: Project, name: string | undefined): Evaluation {
  const names = Object.keys(evaluations);
  const evaluation = own(evaluations, name ?? (names.length === 1 ? String(names[0]) : ''));
  if (evaluation) return evaluation;
  if (name !== undefined) throw new EnsayoError('usage', unknownName('evaluation', name, names));
  if (names.length > 0) throw new EnsayoError('usage', `Name one of the evaluations: ${listNames(names)}.`);
  throw new EnsayoError('usage', 'The project has no evaluation. Add one under "evaluations".');
}
