import { KINDS } from '../../platform/entries/kinds.ts';
import { changeShares, sharesChange, sharesOf } from '../../platform/entries/shares.ts';
import { type Route, route } from '../route.ts';
import { namedBy, withEtag } from './entry-routes.ts';

const responds = {
  description: 'Its shares, with an ETag. People and the owner are given by their member ids.',
};

export const shareRoutes: Route[] = (['tools', 'connectors'] as const).flatMap((kind) => [
  route({
    method: 'GET',
    path: `/api/v1/${kind}/{name}/shares`,
    summary: `See whom a ${KINDS[kind].noun} is shared with`,
    access: 'see',
    responds,
    async handle({ platform, caller, params, http }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      return withEtag(http, sharesOf(workspace, workspace.get(kind, params.name), caller));
    },
  }),
  route({
    method: 'PUT',
    path: `/api/v1/${kind}/{name}/shares`,
    summary: `Share a ${KINDS[kind].noun}`,
    description: 'For its owner, or an admin. With a stale If-Match, the answer is 409.',
    access: 'build',
    body: sharesChange,
    responds,
    handle: async ({ platform, caller, params, body, http }) =>
      withEtag(http, await changeShares(platform, caller, namedBy(http, kind, params.name), body)),
  }),
]);
