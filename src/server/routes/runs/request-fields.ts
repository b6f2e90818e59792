/** The fields of the requests that start a run or a trial. */
import * as z from 'zod';
import { runSettings } from '../../../definitions/evaluation.ts';
import { name } from '../../../definitions/values.ts';
import { DEFAULT_CONCURRENCY, MOST_CONCURRENCY } from '../../../platform/runs/start.ts';

export const budget = z
  .number()
  .positive()
  .optional()
  .describe("The most that it may cost, in the models' prices.");

export const runRequest = {
  repeat: runSettings.repeat,
  concurrency: z
    .int()
    .min(1)
    .max(MOST_CONCURRENCY)
    .default(DEFAULT_CONCURRENCY)
    .describe('The most attempts under way at once, on all workers together.'),
  strict: z.boolean().optional().describe('Refuse to start while a real tool that may write is offered.'),
  only: z
    .union([name.transform((one) => [one]), z.array(name)])
    .optional()
    .describe('Names and tags of the scenarios to run.'),
  budget,
};

export const trialTerms = {
  model: name.optional().describe("The candidate is the evaluation's agent on this model."),
  agent: name.optional().describe('The candidate is this agent.'),
};
