import { projectJsonSchema } from '../../definitions/project.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';

export const schema: Handler = async ({ terminal }) => {
  terminal.printJson(projectJsonSchema());
  return EXIT.ok;
};
