import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { versionChanges } from '../../../platform/connectors/changes.ts';
import { listVersions } from '../../../platform/connectors/history.ts';
import { acceptVersion, lookForVersion } from '../../../platform/connectors/offers.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { answerSaved, entryShape } from '../entry-routes.ts';

export const versionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/connectors/{name}/versions',
    summary: "List a connector's versions",
    access: 'see',
    query: settings(pageQuery),
    responds: {
      description: 'Those that were accepted, newest first.',
      schema: z.object({
        items: z.array(versionChanges.extend({ acceptedBy: z.string(), acceptedAt: z.string() })),
        next: z.string().nullable(),
        offered: z.int().nullable().describe("For a subscription, the publisher's later version."),
      }),
    },
    handle: ({ platform, caller, params, query }) => listVersions(platform, caller, params.name, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/connectors/{name}/offers',
    summary: 'Look for a new version of a connector',
    description: "It reads the connector's source, or for a subscription the catalogue. Nothing applies yet.",
    access: 'build',
    responds: {
      description: 'What the new version would change.',
      schema: versionChanges.extend({
        offer: z.string().nullable().describe('What to accept. Null when there is nothing new.'),
        withdrawn: z.literal(true).optional().describe('Its publication is no longer in the catalogue.'),
        clearedSecrets: z.array(z.string()).describe('The settings that accepting it would remove.'),
        warnings: z.array(z.string()),
      }),
    },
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
    responds: { description: 'The connector, at its new version.', schema: entryShape },
    handle: async ({ platform, caller, params, body, http }) =>
      answerSaved(http, platform, caller, await acceptVersion(platform, caller, params.name, body.offer)),
  }),
];
