import * as z from 'zod';
import { type Json, readJson } from '../../definitions/json.ts';
import type { Caller } from '../access/roles.ts';
import type { Platform } from '../platform.ts';
import { keyAfter, type Page, pageOf, pageQuery } from '../store/pages.ts';
import type { AuditTables } from './tables.ts';

export const auditQuery = z.object({
  ...pageQuery,
  action: z.string().optional().describe('Only this action, such as "tool.changed".'),
  subject: z.string().optional().describe('Only what was done to this, such as "tools/refund".'),
});

export interface AuditItem {
  id: string;
  at: string;
  actor: { id: string | null; name: string };
  action: string;
  subject: string;
  details: Json;
}

const show = ({
  id,
  at,
  actor_id,
  actor_name,
  action,
  subject,
  details,
}: AuditTables['audit']): AuditItem => ({
  id,
  at,
  actor: { id: actor_id, name: actor_name },
  action,
  subject,
  details: readJson(details),
});

/** Newest first. */
export async function readAudit(
  { db }: Platform,
  { organisationId }: Caller,
  asked: z.output<typeof auditQuery>,
): Promise<Page<AuditItem>> {
  const before = keyAfter(asked);
  let query = db.selectFrom('audit').selectAll().where('organisation_id', '=', organisationId);
  if (before) query = query.where('id', '<', before);
  if (asked.action) query = query.where('action', '=', asked.action);
  if (asked.subject) query = query.where('subject', '=', asked.subject);
  const rows = await query
    .orderBy('id', 'desc')
    .limit(asked.limit + 1)
    .execute();
  return pageOf(rows, asked, ({ id }) => id, show);
}
