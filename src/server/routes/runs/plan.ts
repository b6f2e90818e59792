import * as z from 'zod';
import { invalid } from '../../../definitions/errors.ts';
import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { planOfEvaluation } from '../../../platform/runs/plans.ts';
import { type Route, route } from '../../route.ts';
import { trialTerms } from './request-fields.ts';

export const planRoute: Route = route({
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
});
