/** What the API answers about runs and trials: their records, less what a list or a reader is not given. */
import * as z from 'zod';
import { checkResultSchema, singleAttemptSchema, stepSchema } from '../records/attempt.ts';
import { planSchema } from '../records/plan.ts';
import { figuresSchema, runOverviewSchema, trialResultSchema } from '../records/run.ts';
import { reasonOrText, reasonSchema, warningFields } from '../records/values.ts';
import { callViewSchema } from './call.ts';

export const planViewSchema = planSchema.extend({
  scenarioCount: z.int(),
  trialWarnings: z.array(z.string()).optional(),
  trialWarningsData: z.array(reasonOrText).optional(),
});

/** What a run and a trial both have on a server. */
const startedSchema = runOverviewSchema
  .pick({ id: true, evaluation: true, agent: true, model: true, startedAt: true, finishedAt: true })
  .extend({
    status: z.enum(['queued', 'running', 'finished', 'cancelled', 'failed']),
    startedBy: z.union([
      z.object({ type: z.literal('member'), id: z.string(), name: z.string() }),
      z.object({ type: z.literal('schedule'), dueAt: z.string() }),
    ]),
  });

export const runViewSchema = runOverviewSchema
  .omit({ conditions: true, replayed: true })
  .extend({
    ...startedSchema.shape,
    concurrency: z.int(),
    figures: figuresSchema
      .partial({ latencyMs: true, flaky: true })
      .describe('All but the usage is known only once the run has ended.'),
    budget: z.number().optional(),
    trial: z.string().optional().describe('The id of its trial.'),
    side: z.enum(['baseline', 'candidate']).optional(),
    partial: z.boolean().optional(),
    error: z.string().optional().describe('Why it failed. Left out for a viewer.'),
    errorData: reasonSchema.optional(),
  })
  .meta({ id: 'run' });

/** A run in a list, or in a progress stream. Anyone who sees runs may see all of it. */
export const runRowSchema = runViewSchema
  .omit({ plan: true, changes: true, warnings: true, warningsData: true, error: true, errorData: true })
  .meta({ id: 'runInList' });

const stepViewSchema = stepSchema.partial({ input: true, output: true, raw: true }).extend({
  toolsUsed: z.array(callViewSchema),
  checks: z.array(checkResultSchema.partial({ reason: true })),
});

const singleAttemptViewSchema = singleAttemptSchema.extend({ steps: z.array(stepViewSchema) });

const attemptViewSchema = singleAttemptViewSchema.extend({ retry: singleAttemptViewSchema.optional() });

export const placedAttemptSchema = attemptViewSchema.extend({ position: z.int() }).meta({
  id: 'attempt',
  description:
    'A viewer is given no "error", "output", "raw" or "reason". ' +
    'Someone who may not read the transcript is given no "rejected".',
});

export const trialViewSchema = trialResultSchema
  .partial()
  .extend({
    ...startedSchema.shape,
    ...warningFields,
    margin: z.number(),
    baseline: runViewSchema,
    candidate: runViewSchema,
  })
  .meta({
    id: 'trial',
    description: 'Its result is missing until it ends. A viewer is given no "firstError".',
  });

export const trialRowSchema = trialViewSchema
  .omit({ differing: true, firstError: true, firstErrorData: true })
  .extend({ baseline: runRowSchema, candidate: runRowSchema })
  .meta({ id: 'trialInList' });

export const runExportSchema = runViewSchema.extend({ attempts: z.array(attemptViewSchema) });
export const trialExportSchema = trialViewSchema.extend({
  baseline: runExportSchema,
  candidate: runExportSchema,
});

export const noticeSchema = z.object({
  id: z.string(),
  channel: z.enum(['webhook', 'email']),
  status: z.enum(['waiting', 'sent', 'failed']),
  tries: z.int(),
  error: z.string().optional(),
  errorData: reasonSchema.optional(),
});

export type PlanView = z.output<typeof planViewSchema>;
export type RunView = z.output<typeof runViewSchema>;
export type RunRow = z.output<typeof runRowSchema>;
export type RunStatus = RunRow['status'];
export type AttemptStep = z.output<typeof stepViewSchema>;
export type AttemptView = z.output<typeof attemptViewSchema>;
export type PlacedAttempt = z.output<typeof placedAttemptSchema>;
export type TrialView = z.output<typeof trialViewSchema>;
export type TrialRow = z.output<typeof trialRowSchema>;
export type NoticeView = z.output<typeof noticeSchema>;
