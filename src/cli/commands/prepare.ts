import type { Handler } from '../command.ts';
import { chooseModel, loadWithProgress } from '../models.ts';
import { openToRead } from '../open.ts';

export const handler: Handler = async ({ args: [choice = ''], options, terminal }) => {
  const model = chooseModel(await openToRead(options, terminal), choice);
  await loadWithProgress(model, terminal);
  terminal.printJsonOr({ model: model.name }, `Model: ${model.name}`);
};
