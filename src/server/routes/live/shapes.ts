import * as z from 'zod';
import { STEP_SOURCES, STEP_STATUSES, TRIGGERS } from '../../../platform/live/record.ts';
import { callShape, usageShape } from '../../shapes.ts';

export const stepShape = z
  .object({
    id: z.string(),
    source: z.enum(STEP_SOURCES),
    agent: z.string(),
    status: z.enum(STEP_STATUSES),
    input: z.string(),
    output: z.string().describe('Empty unless it is answered.'),
    partialOutput: z
      .string()
      .optional()
      .describe('What was sent of an answer that is under way, or was cut off.'),
    raw: z.string().optional().describe('The answer with its tags.'),
    error: z.string().optional().describe('Why there is no answer.'),
    toolsUsed: z
      .array(callShape)
      .describe('A call to a tool that the caller may not use has "hidden": true.'),
    usage: usageShape,
    scripted: z.boolean().optional().describe('The replies came from the scripted model.'),
    approvalId: z.string().optional().describe('The approval that it waits for.'),
    conversationId: z.string().optional(),
    employee: z.string().optional(),
    trigger: z.enum(TRIGGERS).optional(),
    dueAt: z.string().optional(),
    startedBy: z.string().optional(),
    createdAt: z.string(),
    finishedAt: z.string().optional(),
  })
  .meta({ id: 'liveStep' });

export const conversationShape = z
  .object({
    id: z.string(),
    agent: z.string(),
    title: z.string().describe('The start of its first message.'),
    stepCount: z.int(),
    createdAt: z.string(),
    updatedAt: z.string(),
  })
  .meta({ id: 'conversation' });
