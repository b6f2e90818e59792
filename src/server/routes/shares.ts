import * as z from 'zod';
import { KINDS } from '../../platform/entries/kinds.ts';
import { changeShares, sharesChange, sharesOf } from '../../platform/entries/shares.ts';
import { level } from '../../platform/entries/sharing.ts';
import { type Route, route } from '../route.ts';

const responds = {
  description: 'Its shares. People and the owner are given by their member ids.',
  schema: z.object({
    organisation: level,
    people: z.record(z.string(), level),
    owner: z.string().nullable(),
  }),
};

export const shareRoutes: Route[] = (['tools', 'connectors'] as const).flatMap((kind) => [
  route({
    method: 'GET',
    path: `/api/v1/${kind}/{name}/shares`,
    summary: `See whom a ${KINDS[kind].noun} is shared with`,
    access: 'see',
    responds,
    async handle({ platform, caller, params }) {
      const workspace = await platform.workspaces.current(caller.organisationId);
      return sharesOf(workspace, workspace.get(kind, params.name), caller);
    },
  }),
  route({
    method: 'PUT',
    path: `/api/v1/${kind}/{name}/shares`,
    summary: `Share a ${KINDS[kind].noun}`,
    description: 'For its owner, or an admin.',
    access: 'build',
    body: sharesChange,
    responds,
    handle: ({ platform, caller, params, body }) => changeShares(platform, caller, { kind, ...params }, body),
  }),
]);
