import * as z from 'zod';
import { invalid } from '../../../definitions/errors.ts';
import { DEFAULT_MARGIN } from '../../../definitions/evaluation.ts';
import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { exportTrial } from '../../../platform/runs/export.ts';
import { listTrials } from '../../../platform/runs/lists.ts';
import { startTrial } from '../../../platform/runs/start.ts';
import { getTrial } from '../../../platform/runs/trial.ts';
import { trialRow, trialView } from '../../../platform/runs/view.ts';
import { type Route, route } from '../../route.ts';
import { runRequest, trialTerms } from './request-fields.ts';
import { sharedRoutes } from './shared-routes.ts';

const margin = z
  .number()
  .gt(0)
  .lt(1)
  .default(DEFAULT_MARGIN)
  .describe('The largest loss of pass rate to accept.');

export const routesOfTrials: Route[] = [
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
];
