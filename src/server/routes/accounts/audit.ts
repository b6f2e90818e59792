import { auditQuery, readAudit } from '../../../platform/audit/read-audit.ts';
import { type Route, route } from '../../route.ts';

export const auditRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/audit',
    summary: 'Read the audit log',
    access: 'administer',
    query: auditQuery,
    responds: { description: 'Newest first.' },
    handle: ({ platform, caller, query }) => readAudit(platform, caller, query),
  }),
];
