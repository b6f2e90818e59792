/** The three ways in which a command opens the project, and how it finds the evaluation that was named. */
import { inRehearsal, REHEARSAL_VARIABLE } from '../context/rehearsal.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { own } from '../definitions/json.ts';
import { nameList, noSuchName } from '../definitions/names.ts';
import { english } from '../definitions/reason.ts';
import type { Evaluation } from '../evaluation/scenario.ts';
import { openProject, type Project } from '../project/files/project-file.ts';
import { type CommonOptions, usageError } from './command.ts';
import type { Terminal } from './terminal.ts';

export async function openToRead(options: CommonOptions, terminal: Terminal): Promise<Project> {
  const project = await openProject(options.project);
  for (const warning of project.warnings) terminal.warn(warning);
  return project;
}

export function openForLiveUse(options: CommonOptions, terminal: Terminal): Promise<Project> {
  refuseInRehearsal();
  return openToRead(options, terminal);
}

export function refuseInRehearsal(): void {
  if (!inRehearsal()) return;
  throw new EnsayoError(
    'live_in_rehearsal',
    `This command uses real tools, so it does not run inside a rehearsal (${REHEARSAL_VARIABLE} is set).`,
  );
}

/** From here on the whole process is a rehearsal, and so is any command that the user's code starts. */
export function openForRehearsal(options: CommonOptions, terminal: Terminal): Promise<Project> {
  process.env[REHEARSAL_VARIABLE] = '1';
  return openToRead(options, terminal);
}

/** The name may be left out when the project has only one. */
export function chooseEvaluation({ evaluations }: Project, name: string | undefined): Evaluation {
  const names = Object.keys(evaluations);
  const evaluation = own(evaluations, name ?? (names.length === 1 ? String(names[0]) : ''));
  if (evaluation) return evaluation;
  if (name !== undefined) throw usageError(noSuchName('evaluation', name, names));
  if (names.length > 0) throw usageError(`Name one of the evaluations: ${english(nameList(names))}.`);
  throw usageError('The project has no evaluation. Add one under "evaluations".');
}
