/** The routes for a connector's simulated versions, and for the versions of its actions. */

import * as z from 'zod';
import { simulationsSchema } from '../../../definitions/api/connectors.ts';
import { serverLimits } from '../../../definitions/limits.ts';
import { settings } from '../../../definitions/parse.ts';
import { withWarnings } from '../../../definitions/reason.ts';
import { listVersions } from '../../../platform/connectors/history.ts';
import { acceptVersion, lookForVersion } from '../../../platform/connectors/offers.ts';
import {
  saveSimulations,
  simulationsChange,
  simulationsOf,
} from '../../../platform/connectors/simulations.ts';
import { etagOf } from '../../../platform/entries/entry.ts';
import { demandLevel, reaches } from '../../../platform/entries/sharing.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { answerSaved, namedBy, withEtag } from '../entry-routes.ts';

const responds = { description: "Each action's own simulated version, and the default one, with an ETag." };

export const versionRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/connectors/{name}/simulations',
    summary: "Read a connector's simulated versions",
    access: 'see',
    responds,
    async handle({ platform, caller, params, http }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      const entry = workspace.get('connectors', params.name);
      demandLevel(entry, caller, 'use');
      if (!reaches(entry, caller, 'read'))
        return { defaultSimulation: { type: 'hidden' }, actions: {}, meta: { editable: false } };
      const editable = entry.subscription === undefined && reaches(entry, caller, 'edit');
      return withEtag(http, { ...simulationsOf(entry, workspace), meta: { editable, etag: etagOf(entry) } });
    },
  }),
  route({
    method: 'PUT',
    path: '/api/v1/connectors/{name}/simulations',
    summary: "Save a connector's simulated versions: all of them, or none",
    description:
      'One that is left out is kept. Null removes one, so that the default applies; ' +
      '{ "type": "none" } has the real action called in spite of the default.',
    access: 'build',
    body: simulationsChange,
    describedBody: simulationsSchema.partial(),
    bodyBytes: serverLimits.definitionBytes,
    responds,
    async handle({ platform, caller, params, body, http }) {
      const named = namedBy(http, 'connectors', params.name);
      const { entry, warnings } = await saveSimulations(platform, caller, named, body);
      const workspace = await platform.workspaces.current(caller.organisationId);
      const meta = { editable: true, etag: etagOf(entry), ...withWarnings(warnings) };
      return withEtag(http, { ...simulationsOf(entry, workspace), meta });
    },
  }),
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
