/** The four routes that every kind of entry has. */
import type { Context } from 'hono';
import * as z from 'zod';
import { invalid } from '../../definitions/errors.ts';
import { isObject, type JsonObject } from '../../definitions/json.ts';
import { serverLimits } from '../../definitions/limits.ts';
import { code, settings } from '../../definitions/parse.ts';
import { withWarnings } from '../../definitions/reason.ts';
import type { Actor, Caller } from '../../platform/access/roles.ts';
import { KINDS, type Kind } from '../../platform/entries/kinds.ts';
import { deleteEntry, type Named, type Saved, saveEntry } from '../../platform/entries/save.ts';
import { level } from '../../platform/entries/sharing.ts';
import { type EntryView, isVisible, rowOf, viewOf } from '../../platform/entries/view.ts';
import type { Platform } from '../../platform/platform.ts';
import { pageByName, pageQuery } from '../../platform/store/pages.ts';
import { type Route, route } from '../route.ts';
import { pageShape } from '../shapes.ts';

/** An object that is checked later, once the secrets that it leaves out have been put back. */
export const entryBody = code<JsonObject>(isObject, 'Give a JSON object of settings.');

export const entryShape = z
  .looseObject({
    name: z.string(),
    meta: z.object({
      access: level,
      owner: z.string().optional(),
      savedBy: z.string().optional(),
      savedAt: z.string().optional(),
      etag: z.string().optional(),
      secrets: z
        .array(z.string())
        .optional()
        .describe('The settings that hold a secret, and so are left out.'),
      warnings: z.array(z.string()).optional(),
      version: z.int().optional().describe("A connector's accepted version."),
      actionCount: z.int().optional(),
      subscription: z.string().optional().describe('The publication that a connector subscribes to.'),
      usedBy: z.array(z.string()).optional().describe('The entries that name a file.'),
    }),
  })
  .meta({ id: 'entry', description: 'Its settings as they were saved, without secrets.' });

interface Handling {
  /** What its body looks like. */
  schema: z.ZodType;
  /** For a kind that has more to do than `saveEntry` and `deleteEntry` do. */
  save?(platform: Platform, actor: Actor, save: Named & { settings: JsonObject }): Promise<Saved>;
  remove?(platform: Platform, actor: Actor, named: Named): Promise<void>;
}

/** What a request says of the entry that it is about to change. */
export const namedBy = (http: Context, kind: Kind, name: string): Named => ({
  kind,
  name,
  ifMatch: http.req.header('if-match'),
  isNew: http.req.header('if-none-match') === '*',
});

function withEtag(http: Context, view: EntryView): EntryView {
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

/** What was read can be sent back as it is. */
function settingsIn({ name: given, meta: _meta, ...others }: JsonObject, name: string): JsonObject {
  if (given === undefined || given === name) return others;
  throw invalid(
    ['name'],
    `The address names "${name}". Remove this, or save it at the address of its own name.`,
  );
}

export function entryRoutes(
  kind: Kind,
  { schema, save = saveEntry, remove = deleteEntry }: Handling,
): Route[] {
  const { noun } = KINDS[kind];
  const path = `/api/v1/${kind}/{name}` as const;
  const access = kind === 'builtins' ? 'administer' : 'build';
  return [
    route({
      method: 'GET',
      path: `/api/v1/${kind}`,
      summary: `List the ${noun}s`,
      access: 'see',
      query: settings(pageQuery),
      responds: { description: 'Those that the caller may see, by name.', schema: pageShape(entryShape) },
      async handle({ platform, caller, query }) {
        const workspace = await platform.workspaces.current(caller.organisationId);
        const open = workspace.list(kind).filter((entry) => isVisible(workspace, entry, caller));
        return pageByName(open, query, (entry) => rowOf(workspace, entry, caller));
      },
    }),
    route({
      method: 'GET',
      path,
      summary: `Read one ${noun}`,
      access: 'see',
      responds: { description: 'It, with an ETag.', schema: entryShape },
      async handle({ platform, caller, params, http }) {
        const workspace = await platform.workspaces.current(caller.organisationId);
        return withEtag(http, viewOf(workspace, workspace.get(kind, params.name), caller));
      },
    }),
    route({
      method: 'PUT',
      path,
      summary: `Make or change one ${noun}`,
      description:
        'A secret or a simulated version that is left out is kept. ' +
        'With a stale If-Match, or with "If-None-Match: *" when it exists, the answer is 409.',
      access,
      body: entryBody,
      describedBody: schema,
      bodyBytes: serverLimits.definitionBytes,
      responds: { description: 'It, as saved.', schema: entryShape },
      async handle({ platform, caller, params: { name }, body, http }) {
        const saved = await save(platform, caller, {
          ...namedBy(http, kind, name),
          settings: settingsIn(body, name),
        });
        return answerSaved(http, platform, caller, saved);
      },
    }),
    route({
      method: 'DELETE',
      path,
      summary: `Delete one ${noun}`,
      access,
      responds: { status: 204, description: 'It is gone.' },
      handle: ({ platform, caller, params, http }) =>
        remove(platform, caller, namedBy(http, kind, params.name)),
    }),
  ];
}
