import * as z from 'zod';
import { approvalSchema } from '../../../definitions/api/live.ts';
import { settings } from '../../../definitions/parse.ts';
import { decide, listApprovals, readApproval } from '../../../platform/live/approvals.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';

const REASON_CHARS = 2000;

const decisionRoute = (verb: 'approve' | 'refuse', summary: string): Route =>
  route({
    method: 'POST',
    path: `/api/v1/approvals/{id}/${verb}`,
    summary,
    description: 'It takes the right to use the tool. Of two decisions on one call, the later gets 409.',
    access: 'use',
    isLive: true,
    body: settings({ reason: z.string().max(REASON_CHARS).optional() }),
    responds: { description: 'It, as decided. A worker goes on with the step.' },
    handle: ({ platform, caller, params, body: { reason } }) =>
      decide(platform, caller, params.id, { approved: verb === 'approve', reason }),
  });

export const approvalRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/approvals',
    summary: 'List the approvals',
    description: 'Admins and builders see all of them, and a member their own.',
    access: 'use',
    query: settings({ ...pageQuery, status: approvalSchema.shape.status.optional() }),
    responds: { description: 'Newest first.' },
    handle: ({ platform, caller, query }) => listApprovals(platform, caller, query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/approvals/{id}',
    summary: 'Read one approval',
    access: 'use',
    responds: { description: 'It.' },
    handle: ({ platform, caller, params }) => readApproval(platform, caller, params.id),
  }),
  decisionRoute('approve', 'Approve a real call'),
  decisionRoute('refuse', 'Refuse a call, with a reason for the agent'),
];
