import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { chooseModel, loadWithProgress } from '../models.ts';
import { openToRead } from '../open.ts';

export const prepare: Handler = async ({ args: [choice = ''], options, terminal }) => {
  const model = chooseModel(await openToRead(options, terminal), choice);
  await loadWithProgress(model, terminal);
  if (options.json) terminal.printJson({ model: model.name });
  else terminal.print(`Model: ${model.name}`);
  return EXIT.ok;
};
