import * as z from 'zod';
import type { AuditItem } from '../../definitions/api/accounts.ts';
import { type Json, readJson } from '../../definitions/json.ts';
import type { Caller } from '../access/roles.ts';
import { pathsIn, textsIn } from '../entries/paths.ts';
import type { Platform } from '../platform.ts';
import { newestFirst, type Page, pageById, pageQuery } from '../store/pages.ts';
import type { Db, Tables } from '../store/tables.ts';

export const auditQuery = z.object({
  ...pageQuery,
  action: z.string().optional().describe('Only this action, such as "tool.changed".'),
  subject: z.string().optional().describe('Only what was done to this, such as "tools/refund".'),
});

type Row = Tables['audit'];

/** Both stores limit the values that one statement may have. */
const IDS_AT_ONCE = 500;

function memberIdsIn({ subject, details }: Row): string[] {
  const values = readJson<Json>(details);
  const named = textsIn(values, 'member', 'from.owner', 'to.owner').map(({ text }) => text);
  const sharedWith = pathsIn(values, '*.people.*').map((path) => String(path.at(-1)));
  return [...named, ...sharedWith, ...(/^members\/(.+)/.exec(subject)?.slice(1) ?? [])];
}

/** The log itself has the name of each member who has gone. */
async function formerNames(db: Db, organisationId: string, ids: string[]): Promise<Map<string, string>> {
  const names = new Map<string, string>();
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    const subjects = ids.slice(start, start + IDS_AT_ONCE).map((id) => `members/${id}`);
    const rows = await db
      .selectFrom('audit')
      .select(['subject', 'details'])
      .where('organisation_id', '=', organisationId)
      .where('subject', 'in', subjects)
      .where('action', 'in', ['member.removed', 'member.left'])
      .execute();
    for (const { subject, details } of rows)
      names.set(subject.slice('members/'.length), readJson<{ name: string }>(details).name);
  }
  return names;
}

function show(row: Row, names: ReadonlyMap<string, string>): AuditItem {
  const { id, at, action, subject } = row;
  const people = memberIdsIn(row).flatMap((member) =>
    names.has(member) ? [[member, names.get(member)]] : [],
  );
  const actor = { id: row.actor_id, name: row.actor_name };
  return {
    id,
    at,
    actor,
    action,
    subject,
    details: readJson(row.details),
    people: Object.fromEntries(people),
  };
}

/** Newest first. */
export async function readAudit(
  { db, workspaces }: Platform,
  { organisationId }: Caller,
  asked: z.output<typeof auditQuery>,
): Promise<Page<AuditItem>> {
  let query = db.selectFrom('audit').selectAll().where('organisation_id', '=', organisationId);
  if (asked.action) query = query.where('action', '=', asked.action);
  if (asked.subject) query = query.where('subject', '=', asked.subject);
  const rows = await query.$call(newestFirst('id', asked)).execute();
  const { members } = await workspaces.current(organisationId);
  const gone = [...new Set(rows.flatMap(memberIdsIn))].filter((id) => !members.has(id));
  const names = await formerNames(db, organisationId, gone);
  for (const { id, name } of members.values()) names.set(id, name);
  return pageById(rows, asked, (row) => show(row, names));
}
