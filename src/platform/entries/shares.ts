/** Reading and changing whom a tool or a connector is shared with. */

import * as z from 'zod';
import { levelSchema, type SharesView } from '../../definitions/api/entries.ts';
import { LEVELS } from '../../definitions/entry-meta.ts';
import { invalid } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { settings } from '../../definitions/parse.ts';
import { reason, withWarnings } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import type { Actor, Member } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Platform } from '../platform.ts';
import { conflict, forbidden } from '../refusal.ts';
import { hashOf } from '../store/hash.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { type Entry, isMatch, keyOf } from './entry.ts';
import type { Named } from './save.ts';
import { demandLevel, type Shares } from './sharing.ts';

export const sharesChange = settings({
  organisation: levelSchema.optional().describe('Left as it is, if omitted.'),
  people: z
    .record(z.string(), levelSchema)
    .optional()
    .describe("By a member's id or email address. It replaces the earlier list, and if omitted leaves that."),
  owner: z.string().optional().describe("A member's id or email address."),
  meta: z.unknown().optional(),
});

const LEVEL_NAMES = {
  none: 'entries.levelNone',
  use: 'entries.levelUse',
  read: 'entries.levelRead',
  edit: 'entries.levelEdit',
} as const;

type Sharing = Shares & { owner: string | null };

/** Shares are no part of an entry's revision, so their ETag is made from what they say. */
const withEtag = ({ id }: Entry, sharing: Sharing): SharesView => ({
  ...sharing,
  meta: { etag: `"${hashOf([id, sharing.organisation, sharing.people, sharing.owner])}"` },
});

export function sharesOf({ members }: Workspace, entry: Entry, actor: Actor): SharesView {
  demandLevel(entry, actor, 'read');
  const people = Object.entries(entry.shares.people).filter(([id]) => members.has(id));
  return withEtag(entry, {
    organisation: entry.shares.organisation,
    people: Object.fromEntries(people),
    owner: entry.ownerId,
  });
}

export function changeShares(
  { workspaces }: Platform,
  actor: Actor,
  { kind, name, ifMatch }: Named,
  change: z.output<typeof sharesChange>,
): Promise<SharesView> {
  return workspaces.change(actor.organisationId, async (trx, workspace) => {
    const entry = workspace.get(kind, name);
    if (actor.role !== 'admin' && entry.ownerId !== actor.id)
      throw forbidden(reason('entries.onlyOwnerShares', { name }));
    const { meta, ...before } = sharesOf(workspace, entry, actor);
    if (ifMatch !== undefined && !isMatch(ifMatch, meta.etag))
      throw conflict(reason('entries.sharesChanged', { name }), ['If-Match']);
    const people = Object.entries(change.people ?? before.people).map(
      ([who, given]) => [memberCalled(who, workspace, ['people', who]).id, given] as const,
    );
    const shares: Shares = {
      organisation: change.organisation ?? before.organisation,
      people: Object.fromEntries(people.filter(([, given]) => given !== 'none')),
    };
    const owner =
      change.owner === undefined ? entry.ownerId : memberCalled(change.owner, workspace, ['owner']).id;
    await trx
      .updateTable('entries')
      .set({ shares: writeJson(shares), owner_id: owner })
      .where('id', '=', entry.id)
      .execute();
    const after = { ...shares, owner };
    await audit(trx, actor, 'shares.changed', keyOf(entry), { from: before, to: after });
    const warnings = people
      .filter(([, given]) => LEVELS.indexOf(given) < LEVELS.indexOf(shares.organisation))
      .map(([id]) =>
        reason('entries.shareBelowOrganisation', {
          member: workspace.nameOf(id),
          level: reason(LEVEL_NAMES[shares.organisation]),
        }),
      );
    const view = withEtag(entry, after);
    return { ...view, meta: { ...view.meta, ...withWarnings(warnings) } };
  });
}

function memberCalled(who: string, { members }: Workspace, path: string[]): Member {
  const member =
    members.get(who) ?? [...members.values()].find(({ email }) => email === who.trim().toLowerCase());
  if (member) return member;
  throw invalid(path, reason('entries.notAMember', { member: quote(who, 80) }));
}
