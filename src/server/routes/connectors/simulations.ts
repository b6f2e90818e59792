import { simulationsSchema } from '../../../definitions/api/connectors.ts';
import { serverLimits } from '../../../definitions/limits.ts';
import { withWarnings } from '../../../definitions/reason.ts';
import {
  saveSimulations,
  simulationsChange,
  simulationsOf,
} from '../../../platform/connectors/simulations.ts';
import { etagOf } from '../../../platform/entries/entry.ts';
import { demandLevel, reaches } from '../../../platform/entries/sharing.ts';
import { type Route, route } from '../../route.ts';
import { namedBy, withEtag } from '../entry-routes.ts';

const responds = { description: "Each action's own simulated version, and the default one, with an ETag." };

export const simulationRoutes: Route[] = [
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
];
