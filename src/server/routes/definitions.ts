import { evaluation } from '../../definitions/evaluation.ts';
import { model } from '../../definitions/model.ts';
import { anyAgent } from '../../definitions/project.ts';
import { tool } from '../../definitions/tool.ts';
import type { Route } from '../route.ts';
import { entryRoutes } from './entry-routes.ts';

export const definitionRoutes: Route[] = [
  ...entryRoutes('models', model),
  ...entryRoutes('tools', tool),
  ...entryRoutes('agents', anyAgent),
  ...entryRoutes('evaluations', evaluation),
];
