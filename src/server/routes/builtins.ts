import * as z from 'zod';
import { builtinSettings } from '../../definitions/builtins.ts';
import { mapProblems } from '../../definitions/errors.ts';
import { withWarnings } from '../../definitions/reason.ts';
import { simulation } from '../../definitions/simulation.ts';
import { etagOf } from '../../platform/entries/entry.ts';
import { saveEntry } from '../../platform/entries/save.ts';
import { withoutSecrets } from '../../platform/entries/secret-settings.ts';
import { viewOf } from '../../platform/entries/view.ts';
import { type Route, route } from '../route.ts';
import { entryBody, namedBy, readRoutes, saveRoute } from './entry-routes.ts';

type Simulation = { type: string };

const NONE = { type: 'none' };
const responds = { description: 'Its simulated version, with an ETag.' };

export const builtinRoutes: Route[] = [
  // A built-in tool cannot be deleted. To clear its settings, save empty ones.
  ...readRoutes('builtins'),
  saveRoute('builtins', z.union(Object.values(builtinSettings))),
  route({
    method: 'GET',
    path: '/api/v1/builtins/{name}/simulation',
    summary: "Read a built-in tool's simulated version",
    access: 'see',
    responds,
    async handle({ platform, caller, params, http }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      const entry = workspace.get('builtins', params.name);
      http.header('etag', etagOf(entry));
      return viewOf(workspace, entry, caller).simulation as Simulation;
    },
  }),
  route({
    method: 'PUT',
    path: '/api/v1/builtins/{name}/simulation',
    summary: "Change a built-in tool's simulated version, for the whole organisation",
    description: '{ "type": "none" } removes it. Any warnings are in "meta.warnings" of the answer.',
    access: 'administer',
    body: entryBody,
    describedBody: simulation,
    responds,
    async handle({ platform, caller, params, body, http }) {
      const { meta: _meta, ...chosen } = body;
      const { entry, warnings } = await saveEntry(platform, caller, {
        ...namedBy(http, 'builtins', params.name),
        settings: (earlier) => ({ ...earlier?.settings, simulation: chosen }),
      }).catch((error: unknown) => {
        throw mapProblems(error, ({ path, message }) => ({
          path: path[0] === 'simulation' ? path.slice(1) : path,
          message,
        }));
      });
      http.header('etag', etagOf(entry));
      const saved = (withoutSecrets(entry).simulation ?? NONE) as Simulation;
      return warnings.length > 0 ? { ...saved, meta: withWarnings(warnings) } : saved;
    },
  }),
];
