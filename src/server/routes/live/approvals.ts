import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { decide, listApprovals, readApproval } from '../../../platform/live/approvals.ts';
import { APPROVAL_STATUSES, CALL_OUTCOMES, STEP_SOURCES } from '../../../platform/live/record.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { pageShape } from '../../shapes.ts';

const REASON_CHARS = 2000;

const approvalShape = z
  .object({
    id: z.string(),
    status: z.enum(APPROVAL_STATUSES),
    tool: z.string(),
    input: z.unknown().optional().describe('Missing for someone who may not use the tool.'),
    source: z.enum(STEP_SOURCES),
    agent: z.string(),
    employee: z.string().optional(),
    startedBy: z.string().optional(),
    stepId: z.string(),
    conversationId: z.string().optional().describe("If it is the caller's."),
    createdAt: z.string(),
    outdated: z.boolean().describe('The tool or the agent has changed since, so it can only be refused.'),
    mayApprove: z.boolean(),
    mayRefuse: z.boolean(),
    decision: z.object({ by: z.string(), at: z.string(), reason: z.string().optional() }).optional(),
    outcome: z
      .enum(CALL_OUTCOMES)
      .optional()
      .describe('What came of the call, once its step has ended or paused again.'),
  })
  .meta({ id: 'approval' });

const decisionRoute = (verb: 'approve' | 'refuse', summary: string): Route =>
  route({
    method: 'POST',
    path: `/api/v1/approvals/{id}/${verb}`,
    summary,
    description: 'It takes the right to use the tool. Of two decisions on one call, the later gets 409.',
    access: 'use',
    isLive: true,
    body: settings({ reason: z.string().max(REASON_CHARS).optional() }),
    responds: { description: 'It, as decided. A worker goes on with the step.', schema: approvalShape },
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
    query: settings({ ...pageQuery, status: z.enum(APPROVAL_STATUSES).optional() }),
    responds: { description: 'Newest first.', schema: pageShape(approvalShape) },
    handle: ({ platform, caller, query }) => listApprovals(platform, caller, query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/approvals/{id}',
    summary: 'Read one approval',
    access: 'use',
    responds: { description: 'It.', schema: approvalShape },
    handle: ({ platform, caller, params }) => readApproval(platform, caller, params.id),
  }),
  decisionRoute('approve', 'Approve a real call'),
  decisionRoute('refuse', 'Refuse a call, with a reason for the agent'),
];
