import { settings } from '../../../definitions/parse.ts';
import { json } from '../../../definitions/values.ts';
import { callFromToolbox, listToolbox } from '../../../platform/live/toolbox.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { whileCallerWaits } from './waiting.ts';

export const toolboxRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/toolbox',
    summary: 'List the tools that the caller may call',
    access: 'use',
    query: settings(pageQuery),
    responds: { description: "Tools, built-in tools and connectors' actions, by name." },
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
    responds: { description: 'The call. If the tool failed, "ok" is false.' },
    handle: ({ caller, params: { name }, body: { input = {} }, ...context }) =>
      whileCallerWaits(context, (signal) =>
        callFromToolbox(context.platform, caller, { name, input, signal }),
      ),
  }),
];
