import * as z from 'zod';
import { settings } from '../../../definitions/parse.ts';
import { ATTEMPT_STATUSES } from '../../../definitions/records.ts';
import { name } from '../../../definitions/values.ts';
import { exportRun } from '../../../platform/runs/export.ts';
import { listAttempts, listRuns, readAttempt } from '../../../platform/runs/lists.ts';
import { getRun } from '../../../platform/runs/run.ts';
import { startRun } from '../../../platform/runs/start.ts';
import { readTranscript } from '../../../platform/runs/transcripts.ts';
import { runRow, runView } from '../../../platform/runs/view.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { runRequest } from './request-fields.ts';
import { sharedRoutes } from './shared-routes.ts';

export const routesOfRuns: Route[] = [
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
];
