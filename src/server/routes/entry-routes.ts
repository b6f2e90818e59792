/** The routes that list, read, save, delete and share each kind of entry. */

import type { Context } from 'hono';
import type * as z from 'zod';
import type { EntryView } from '../../definitions/api/entries.ts';
import { invalid } from '../../definitions/errors.ts';
import { isObject, type JsonObject } from '../../definitions/json.ts';
import { serverLimits } from '../../definitions/limits.ts';
import { code, settings } from '../../definitions/parse.ts';
import { reason, withWarnings } from '../../definitions/reason.ts';
import type { Actor, Caller } from '../../platform/access/roles.ts';
import { KINDS, type Kind } from '../../platform/entries/kinds.ts';
import { deleteEntry, type Named, type Saved, saveEntry } from '../../platform/entries/save.ts';
import { changeShares, sharesChange, sharesOf } from '../../platform/entries/shares.ts';
import { isVisible, rowOf, viewOf } from '../../platform/entries/view.ts';
import type { Platform } from '../../platform/platform.ts';
import { pageByName, pageQuery } from '../../platform/store/pages.ts';
import { type Route, route } from '../route.ts';

/** An object that is checked later, once the secrets that it leaves out have been put back. */
export const entryBody = code<JsonObject>(isObject, reason('requests.giveSettings'));

type Save = typeof saveEntry;
type Remove = (platform: Platform, actor: Actor, named: Named) => Promise<void>;

/** What a request says of the entry that it is about to change. */
export const namedBy = (http: Context, kind: Kind, name: string): Named => ({
  kind,
  name,
  ifMatch: http.req.header('if-match'),
  isNew: http.req.header('if-none-match') === '*',
});

/** Sends the view's ETag as a header too. */
export function withEtag<View extends { meta: { etag?: string } }>(http: Context, view: View): View {
  if (view.meta.etag) http.header('etag', view.meta.etag);
  return view;
}

export async function answerSaved(
  http: Context,
  platform: Platform,
  caller: Caller,
  saved: Saved,
): Promise<EntryView> {
  const view = viewOf(await platform.workspaces.current(caller.organisationId), saved.entry, caller);
  return withEtag(http, { ...view, meta: { ...view.meta, ...withWarnings(saved.warnings) } });
}

/** Leaves out `name` and `meta`, so that an entry which was read can be sent back as it is. */
function settingsIn({ name: given, meta: _meta, ...others }: JsonObject, name: string): JsonObject {
  if (given === undefined || given === name) return others;
  throw invalid(['name'], reason('requests.otherName', { name }));
}

/** Settings are stored as plain JSON, so the compiler checks only what the answers of all kinds have in common. */
export function readRoutes(kind: Kind): Route[] {
  const { noun } = KINDS[kind];
  return [
    route({
      method: 'GET',
      path: `/api/v1/${kind}`,
      summary: `List the ${noun}s`,
      access: 'see',
      query: settings(pageQuery),
      responds: { description: 'Those that the caller may see, by name.' },
      async handle({ platform, caller, query }) {
        const workspace = await platform.workspaces.current(caller.organisationId);
        const open = workspace.list(kind).filter((entry) => isVisible(workspace, entry, caller));
        return pageByName(open, query, (entry) => rowOf(workspace, entry, caller));
      },
    }),
    route({
      method: 'GET',
      path: `/api/v1/${kind}/{name}`,
      summary: `Read one ${noun}`,
      access: 'see',
      responds: { description: 'It, with an ETag.' },
      async handle({ platform, caller, params, http }) {
        const workspace = await platform.workspaces.current(caller.organisationId);
        return withEtag(http, viewOf(workspace, workspace.get(kind, params.name), caller));
      },
    }),
  ];
}

export function saveRoute(kind: Exclude<Kind, 'files'>, schema: z.ZodType, save: Save = saveEntry): Route {
  return route({
    method: 'PUT',
    path: `/api/v1/${kind}/{name}`,
    summary: `Make or change one ${KINDS[kind].noun}`,
    description:
      'A secret or a simulated version that is left out is kept. ' +
      'With a stale If-Match, or with "If-None-Match: *" when it exists, the answer is 409.',
    access: kind === 'builtins' ? 'administer' : 'build',
    body: entryBody,
    describedBody: schema,
    bodyBytes: serverLimits.definitionBytes,
    responds: { description: 'It, as saved.' },
    async handle({ platform, caller, params: { name }, body, http }) {
      const saved = await save(platform, caller, {
        ...namedBy(http, kind, name),
        settings: settingsIn(body, name),
      });
      return answerSaved(http, platform, caller, saved);
    },
  });
}

export function deleteRoute(kind: Exclude<Kind, 'builtins'>, remove: Remove = deleteEntry): Route {
  return route({
    method: 'DELETE',
    path: `/api/v1/${kind}/{name}`,
    summary: `Delete one ${KINDS[kind].noun}`,
    access: 'build',
    responds: { status: 204, description: 'It is gone.' },
    handle: ({ platform, caller, params, http }) =>
      remove(platform, caller, namedBy(http, kind, params.name)),
  });
}

/** `save` and `remove` are for a kind that has more to do than `saveEntry` and `deleteEntry` do. */
export function entryRoutes(
  kind: Exclude<Kind, 'builtins' | 'files'>,
  schema: z.ZodType,
  { save, remove }: { save?: Save; remove?: Remove } = {},
): Route[] {
  return [...readRoutes(kind), saveRoute(kind, schema, save), deleteRoute(kind, remove)];
}

const SHARES = {
  description: 'Its shares, with an ETag. People and the owner are given by their member ids.',
};

export const shareRoutes: Route[] = (['tools', 'connectors'] as const).flatMap((kind) => [
  route({
    method: 'GET',
    path: `/api/v1/${kind}/{name}/shares`,
    summary: `See whom a ${KINDS[kind].noun} is shared with`,
    access: 'see',
    responds: SHARES,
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
    responds: SHARES,
    handle: async ({ platform, caller, params, body, http }) =>
      withEtag(http, await changeShares(platform, caller, namedBy(http, kind, params.name), body)),
  }),
]);
