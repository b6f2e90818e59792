import * as z from 'zod';
import { invalid } from '../../../definitions/errors.ts';
import { DEFAULT_MARGIN, runSettings } from '../../../definitions/evaluation.ts';
import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { ATTEMPT_STATUSES } from '../../../definitions/records.ts';
import { name } from '../../../definitions/values.ts';
import { noticesOf } from '../../../platform/notices/notices.ts';
import { exportRun, exportTrial } from '../../../platform/runs/export.ts';
import {
  listAttempts,
  listRuns,
  listTrials,
  readAttempt,
  readTranscript,
} from '../../../platform/runs/lists.ts';
import { planOfEvaluation } from '../../../platform/runs/plans.ts';
import { getRun } from '../../../platform/runs/run.ts';
import { DEFAULT_CONCURRENCY, MOST_CONCURRENCY, startRun, startTrial } from '../../../platform/runs/start.ts';
import { getTrial } from '../../../platform/runs/trial.ts';
import { runRow, runView, trialRow, trialView } from '../../../platform/runs/view.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { budget, sharedRoutes } from './shared-routes.ts';

const runRequest = {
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

const trialTerms = {
  model: name.optional().describe("The candidate is the evaluation's agent on this model."),
  agent: name.optional().describe('The candidate is this agent.'),
};

const margin = z
  .number()
  .gt(0)
  .lt(1)
  .default(DEFAULT_MARGIN)
  .describe('The largest loss of pass rate to accept.');

export const runRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/evaluations/{name}/plan',
    summary: 'Show what would answer for each tool in a run',
    description: 'For a tool that the caller may not read, "answeredBy" is "hidden".',
    access: 'see',
    query: settings({
      trial: z
        .stringbool({ truthy: ['true', '1', ''], falsy: ['false', '0'] })
        .optional()
        .describe("For a trial: its candidate's plan if one is named, and else its baseline's."),
      ...trialTerms,
      margin: z.coerce.number().gt(0).lt(1).optional(),
    }),
    responds: { description: 'The plan.' },
    handle({ platform, caller, params, query: { trial, ...terms } }) {
      const [stray] = trial ? [] : Object.keys(terms);
      if (stray) throw invalid([stray], reason('requests.onlyForTrial'));
      return planOfEvaluation(platform, caller, params.name, trial ? terms : undefined);
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/evaluations/{name}/runs',
    summary: 'Start a run',
    description: 'A tool that has no simulated version is really called.',
    access: 'build',
    isLive: true,
    body: settings(runRequest),
    responds: { status: 202, description: 'It is queued.' },
    handle: ({ platform, caller, params, body }) => startRun(platform, caller, params.name, body),
  }),
  ...sharedRoutes({
    noun: 'run',
    read: async (platform, caller, id) => runView(platform, caller, await getRun(platform.db, caller, id)),
    readRow: async ({ db }, caller, id) => runRow(await getRun(db, caller, id)),
    list: listRuns,
    write: exportRun,
  }),
  route({
    method: 'GET',
    path: '/api/v1/runs/{id}/attempts',
    summary: "List a run's attempts",
    description: 'A page of large attempts has fewer than the limit.',
    access: 'see',
    query: settings({ ...pageQuery, status: z.enum(ATTEMPT_STATUSES).optional(), scenario: name.optional() }),
    responds: { description: 'Those that have finished, in the order of the scenarios.' },
    handle: ({ platform, caller, params, query }) => listAttempts(platform, caller, params.id, query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/runs/{id}/attempts/{position}',
    summary: 'Read one attempt',
    access: 'see',
    responds: { description: 'It, if it has finished.' },
    handle: ({ platform, caller, params }) => readAttempt(platform, caller, params.id, params.position),
  }),
  route({
    method: 'GET',
    path: '/api/v1/runs/{id}/attempts/{position}/transcript',
    summary: "Read an attempt's transcript",
    description: 'It is only for those who may read every tool and connector of the run.',
    access: 'build',
    responds: { description: 'Every request to a model, and every reply.' },
    handle: ({ platform, caller, params }) => readTranscript(platform, caller, params.id, params.position),
  }),
  route({
    method: 'POST',
    path: '/api/v1/evaluations/{name}/trials',
    summary: 'Start a trial',
    description:
      'A tool that has no simulated version is really called. The budget is for both runs together.',
    access: 'build',
    isLive: true,
    body: settings({ ...trialTerms, margin, ...runRequest }),
    responds: { status: 202, description: 'It is queued.' },
    handle({ platform, caller, params, body }) {
      if ((body.model === undefined) === (body.agent === undefined))
        throw invalid(['model'], reason('requests.nameCandidate'));
      return startTrial(platform, caller, params.name, body);
    },
  }),
  ...sharedRoutes({
    noun: 'trial',
    read: async (platform, caller, id) =>
      trialView(platform, caller, await getTrial(platform.db, caller, id)),
    readRow: async ({ db }, caller, id) => trialRow(await getTrial(db, caller, id)),
    list: listTrials,
    write: exportTrial,
  }),
  route({
    method: 'GET',
    path: '/api/v1/runs/{id}/notices',
    summary: "See whether a run's notices were delivered",
    access: 'build',
    responds: { description: 'One for each channel, if the run gave cause.' },
    async handle({ platform: { db }, caller, params }) {
      return { items: await noticesOf(db, (await getRun(db, caller, params.id)).id), next: null };
    },
  }),
];
