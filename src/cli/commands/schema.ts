import { projectJsonSchema } from '../../definitions/project.ts';
import type { Handler } from '../command.ts';

export const handler: Handler = async ({ terminal }) => {
  terminal.printJson(projectJsonSchema());
};
