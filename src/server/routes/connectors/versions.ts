import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { listVersions } from '../../../platform/connectors/history.ts';
import { acceptVersion, lookForVersion } from '../../../platform/connectors/offers.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { answerSaved } from '../entry-routes.ts';

export const versionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/connectors/{name}/versions',
    summary: "List a connector's versions",
    access: 'see',
    query: settings(pageQuery),
    responds: { description: 'Those that were accepted, newest first.' },
    handle: ({ platform, caller, params, query }) => listVersions(platform, caller, params.name, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/connectors/{name}/offers',
    summary: 'Look for a new version of a connector',
    description: "It reads the connector's source, or for a subscription the catalogue. Nothing applies yet.",
    access: 'build',
    responds: { description: 'What the new version would change.' },
    handle: ({ platform, caller, params }) => lookForVersion(platform, caller, params.name),
  }),
  route({
    method: 'POST',
    path: '/api/v1/connectors/{name}/versions',
    summary: 'Accept the version that was offered',
    description:
      'The source is not read again. If the connector has been saved since the offer, the answer is 409.',
    access: 'build',
    body: settings({ offer: z.string() }),
    responds: { description: 'The connector, at its new version.' },
    handle: async ({ platform, caller, params, body, http }) =>
      answerSaved(http, platform, caller, await acceptVersion(platform, caller, params.name, body.offer)),
  }),
];
