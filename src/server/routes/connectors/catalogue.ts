import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { listCatalogue, readPublication } from '../../../platform/connectors/catalogue.ts';
import { publicationOf, publish, withdraw } from '../../../platform/connectors/publish.ts';
import { subscribe, subscription } from '../../../platform/connectors/save.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { answerSaved } from '../entry-routes.ts';

const DESCRIPTION_CHARS = 2000;
const path = '/api/v1/connectors/{name}/publication';
const responds = { description: 'It, as the catalogue lists it.' };

export const catalogueRoutes: Route[] = [
  route({
    method: 'GET',
    path,
    summary: 'See whether a connector is published',
    access: 'see',
    responds,
    handle: ({ platform, caller, params }) => publicationOf(platform, caller, params.name),
  }),
  route({
    method: 'PUT',
    path,
    summary: 'Publish a connector as it is now, without its credentials',
    description:
      'For its owner, or an admin. If it has changed since it was last published, this is a new version.',
    access: 'build',
    body: settings({ description: z.string().max(DESCRIPTION_CHARS).optional() }),
    responds,
    handle: ({ platform, caller, params, body }) => publish(platform, caller, params.name, body.description),
  }),
  route({
    method: 'DELETE',
    path,
    summary: 'Withdraw a connector from the catalogue',
    access: 'build',
    responds: { status: 204, description: 'It is withdrawn. Subscriptions to it go on working.' },
    handle: ({ platform, caller, params }) => withdraw(platform, caller, params.name),
  }),
  route({
    method: 'GET',
    path: '/api/v1/catalogue',
    summary: 'List the connectors that any organisation has published',
    access: 'see',
    query: settings(pageQuery),
    responds: { description: 'Oldest first.' },
    handle: ({ platform, query }) => listCatalogue(platform, query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/catalogue/{id}',
    summary: 'Read one published connector',
    access: 'see',
    responds: { description: 'Its latest version.' },
    handle: ({ platform, params }) => readPublication(platform, params.id),
  }),
  route({
    method: 'POST',
    path: '/api/v1/catalogue/{id}/subscriptions',
    summary: 'Subscribe to a published connector',
    access: 'build',
    body: subscription,
    responds: { status: 201, description: 'The new connector.' },
    handle: async ({ platform, caller, params, body, http }) =>
      answerSaved(http, platform, caller, await subscribe(platform, caller, params.id, body)),
  }),
];
