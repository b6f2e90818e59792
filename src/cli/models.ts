/** Picking a model for one command, and getting it ready. */
import type { Model } from '../agent/model.ts';
import type { Executor } from '../agent/tool.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { own } from '../definitions/json.ts';
import { model as modelSchema } from '../definitions/model.ts';
import { noSuchName } from '../definitions/names.ts';
import { parse } from '../definitions/parse.ts';
import { english } from '../definitions/reason.ts';
import { buildModel } from '../project/build-model.ts';
import type { Project } from '../project/files/project-file.ts';
import { MODEL_FORMS, modelFromChoice } from '../project/model-choice.ts';
import { usageError } from './command.ts';
import { showDownload } from './progress.ts';
import type { Terminal } from './terminal.ts';

export function chooseModel({ assembly: { models }, origin }: Project, choice: string): Model {
  const named = own(models, choice);
  if (named) return named;
  const settings = modelFromChoice(choice);
  if (settings) return buildModel(parse(modelSchema, settings), origin);
  throw new EnsayoError(
    'invalid_model',
    `${english(noSuchName('model', choice, Object.keys(models)))} Or give ${MODEL_FORMS}.`,
  );
}

export function chooseAgent(
  project: Project,
  name: string,
  { model, verbose }: { model?: string; verbose?: boolean },
): Executor {
  const changes = { ...(model && { model: chooseModel(project, model) }), ...(verbose && { verbose }) };
  const agent = project.assembly.changedAgent(name, changes);
  if (model === undefined || agent.model) return agent;
  throw usageError(`The agent "${name}" has no model to replace. Leave --model out.`);
}

export async function loadWithProgress(model: Model | undefined, terminal: Terminal): Promise<void> {
  if (!model) return;
  terminal.status(`Loading ${model.name}…`);
  await model.prepare?.(showDownload(terminal));
  terminal.status('');
}
