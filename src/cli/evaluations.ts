import { own } from '../definitions/json.ts';
import { nameList, noSuchName } from '../definitions/names.ts';
import { english } from '../definitions/reason.ts';
import type { Evaluation } from '../evaluation/scenario.ts';
import type { Project } from '../project/files/project-file.ts';
import { usageError } from './command.ts';

/** The name may be left out when the project has only one. */
export function chooseEvaluation({ evaluations }: Project, name: string | undefined): Evaluation {
  const names = Object.keys(evaluations);
  const evaluation = own(evaluations, name ?? (names.length === 1 ? String(names[0]) : ''));
  if (evaluation) return evaluation;
  if (name !== undefined) throw usageError(noSuchName('evaluation', name, names));
  if (names.length > 0) throw usageError(`Name one of the evaluations: ${english(nameList(names))}.`);
  throw usageError('The project has no evaluation. Add one under "evaluations".');
}

export const agentNameOf = ({ definition }: Project, { name }: Evaluation): string =>
  definition.evaluations[name]?.agent ?? '';
