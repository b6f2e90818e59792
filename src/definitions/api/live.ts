/** What the API answers about chat, virtual employees, approvals and the toolbox. */
import * as z from 'zod';
import { stepSchema } from '../records/attempt.ts';
import { anyJson, anyJsonObject, reasonSchema, warningFields } from '../records/values.ts';
import type { StepEvent } from '../records.ts';
import { type CallView, callViewSchema } from './call.ts';
import { scenarioSchema } from './entries.ts';
import type { ProblemDetails } from './problem.ts';

const source = z.enum(['chat', 'employee', 'api']);

export const liveStepSchema = stepSchema
  .pick({ input: true, usage: true })
  .extend({
    id: z.string(),
    source,
    agent: z.string(),
    status: z
      .enum(['queued', 'running', ...stepSchema.shape.status.options, 'interrupted'])
      .describe('"errored": a model could not be reached. "interrupted": the process that ran it stopped.'),
    output: z.string().describe('Empty unless it is answered.'),
    partialOutput: z
      .string()
      .optional()
      .describe('What was sent of an answer that is under way, or was cut off.'),
    raw: z.string().optional().describe('The answer with its tags.'),
    error: z.string().optional().describe('Why there is no answer.'),
    errorData: reasonSchema.optional(),
    toolsUsed: z.array(callViewSchema),
    scripted: z.boolean().optional().describe('The replies came from the scripted model.'),
    approvalId: z.string().optional().describe('The approval that it waits for.'),
    conversationId: z.string().optional(),
    employee: z.string().optional(),
    trigger: z.enum(['hand', 'schedule', 'webhook']).optional(),
    dueAt: z.string().optional(),
    startedBy: z.string().optional(),
    createdAt: z.string(),
    finishedAt: z.string().optional(),
  })
  .meta({ id: 'liveStep' });

export const chatAgentSchema = z.object({ name: z.string(), type: z.enum(['agent', 'flow', 'external']) });

export const conversationSchema = z
  .object({
    id: z.string(),
    agent: z.string(),
    title: z.string().describe('The start of its first message.'),
    stepCount: z.int(),
    createdAt: z.string(),
    updatedAt: z.string(),
  })
  .meta({ id: 'conversation' });

export const wholeConversationSchema = conversationSchema.extend({ steps: z.array(liveStepSchema) });

export const savedScenarioSchema = z.object({ scenario: scenarioSchema, ...warningFields });

export const approvalSchema = z
  .object({
    id: z.string(),
    status: z.enum(['waiting', 'approved', 'refused']),
    tool: z.string(),
    input: anyJson.optional().describe('Missing for someone who may not use the tool.'),
    source,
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
      .enum(['succeeded', 'failed', 'not_made', 'unknown', 'begun'])
      .optional()
      .describe('What came of the call, once its step has ended or paused again.'),
  })
  .meta({ id: 'approval' });

export const toolboxRowSchema = z.object({
  name: z.string(),
  description: z.string(),
  input: anyJsonObject.optional().describe('A JSON Schema. Without one, the tool takes text.'),
  builtin: z.boolean(),
  writes: z.boolean().describe('It is not marked read-only.'),
  approval: z.boolean().describe('An agent needs approval to call it.'),
});

export const toolboxCallSchema = callViewSchema.extend({
  ok: z.boolean(),
  scripted: z.literal(true).optional().describe('The tool is an agent on the scripted model.'),
});

export type LiveStep = z.output<typeof liveStepSchema>;
export type StepStatus = LiveStep['status'];
export type ConversationView = z.output<typeof conversationSchema>;
export type ApprovalView = z.output<typeof approvalSchema>;
export type ToolboxRow = z.output<typeof toolboxRowSchema>;

/** An event of a step as one person may see it. Only builders are told why a reply could not be read. */
export type EventView =
  | Exclude<StepEvent, { type: 'call' | 'observation' | 'unreadable' }>
  | { type: 'call' | 'observation'; call: CallView }
  | ({ type: 'unreadable' } & Partial<Extract<StepEvent, { type: 'unreadable' }>>);

/** What is streamed in answer to a message. */
export type ChatEvent =
  | EventView
  | { type: 'start'; id: string }
  | { type: 'result'; result: LiveStep }
  | { type: 'error'; problem: ProblemDetails };
