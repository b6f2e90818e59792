import * as z from 'zod';
import { settings } from '../../definitions/parse.ts';
import { json } from '../../definitions/values.ts';
import { pageQuery } from '../../platform/store/pages.ts';
import { engineRoom } from '../../platform/workspace/engine-room.ts';
import { tryModel } from '../../platform/workspace/try-model.ts';
import { type Route, route } from '../route.ts';

const responds = { description: 'Those that the caller may see, by tool name.' };

export const engineRoomRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/engine-room',
    summary: 'List every tool, action and built-in tool, with what answers for it in a rehearsal',
    access: 'see',
    query: settings(pageQuery),
    responds,
    handle: ({ platform, caller, query }) => engineRoom(platform, caller, query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/connectors/{name}/actions',
    summary: "List a connector's actions, with what answers for each in a rehearsal",
    access: 'see',
    query: settings(pageQuery),
    responds,
    handle: ({ platform, caller, params, query }) => engineRoom(platform, caller, query, params.name),
  }),
  route({
    method: 'POST',
    path: '/api/v1/models/{name}/test',
    summary: 'Test the connection to a model, with one tiny request',
    access: 'build',
    description:
      '"settings" are tried in place of the saved ones, and are not saved. They keep secrets as a save does.',
    isLive: true,
    body: settings({ settings: z.record(z.string(), json).optional() }),
    responds: { description: 'The start of its reply, or why there was none.' },
    handle: ({ platform, caller, params, body }) => tryModel(platform, caller, params.name, body.settings),
  }),
];
