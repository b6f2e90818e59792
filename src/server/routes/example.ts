import * as z from 'zod';
import { settings } from '../../definitions/parse.ts';
import { addShop } from '../../platform/example/add-shop.ts';
import { type Route, route } from '../route.ts';

export const exampleRoute: Route = route({
  method: 'POST',
  path: '/api/v1/examples/shop',
  summary: 'Add the example shop',
  description: 'A SQLite file, three tools, two scripted models, an agent and an evaluation.',
  access: 'build',
  body: settings({ language: z.enum(['en', 'es']).default('en') }),
  responds: { status: 201, description: 'The name of its evaluation.' },
  handle: ({ platform, caller, body }) => addShop(platform, caller, body.language),
});
