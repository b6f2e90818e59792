import * as z from 'zod';
import { auditQuery, readAudit } from '../../../platform/audit/read-audit.ts';
import { type Route, route } from '../../route.ts';
import { pageShape } from '../../shapes.ts';

const item = z.object({
  id: z.string(),
  at: z.string(),
  actor: z.object({ id: z.string().nullable().describe('Null for the operator.'), name: z.string() }),
  action: z.string(),
  subject: z.string(),
  details: z.looseObject({}),
  people: z.record(z.string(), z.string()).describe('The names of the members whose ids it has.'),
});

export const auditRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/audit',
    summary: 'Read the audit log',
    access: 'administer',
    query: auditQuery,
    responds: { description: 'Newest first.', schema: pageShape(item) },
    handle: ({ platform, caller, query }) => readAudit(platform, caller, query),
  }),
];
