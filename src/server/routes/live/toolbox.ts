import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { json } from '../../../definitions/values.ts';
import { callFromToolbox, listToolbox } from '../../../platform/live/toolbox.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { callShape, pageShape } from '../../shapes.ts';
import { whileCallerWaits } from './waiting.ts';

const toolShape = z.object({
  name: z.string(),
  description: z.string(),
  input: z.unknown().optional().describe('A JSON Schema. Without one, the tool takes text.'),
  builtin: z.boolean(),
  writes: z.boolean().describe('It is not marked read-only.'),
  approval: z.boolean().describe('An agent needs approval to call it.'),
});

export const toolboxRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/toolbox',
    summary: 'List the tools that the caller may call',
    access: 'use',
    query: settings(pageQuery),
    responds: {
      description: "Tools, built-in tools and connectors' actions, by name.",
      schema: pageShape(toolShape),
    },
    handle: ({ platform, caller, query }) => listToolbox(platform, caller, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/tools/{name}/call',
    summary: 'Call the real tool',
    description:
      'Its simulated version never answers. Whoever calls a tool that needs approval approves by doing so.',
    access: 'use',
    isLive: true,
    body: settings({ input: json.optional().describe('Its arguments, or text for a tool that takes text.') }),
    responds: { description: 'The call. If the tool failed, "ok" is false.', schema: callShape },
    handle: ({ caller, params: { name }, body: { input = {} }, ...waiting }) =>
      whileCallerWaits(waiting, (signal) =>
        callFromToolbox(waiting.platform, caller, { name, input, signal }),
      ),
  }),
];
