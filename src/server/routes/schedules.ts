import * as z from 'zod';
import { settings } from '../../definitions/parse.ts';
import { schedule } from '../../definitions/schedule.ts';
import { dueTimes, timingOf } from '../../platform/schedules/due-times.ts';
import { SCHEDULED_KINDS } from '../../platform/schedules/keep.ts';
import { listSchedules } from '../../platform/schedules/list.ts';
import { pageQuery } from '../../platform/store/pages.ts';
import { type Route, route } from '../route.ts';
import { pageShape } from '../shapes.ts';

const PREVIEWED = 5;
const MOST_PREVIEWED = 20;

const scheduleShape = z.object({
  kind: z.enum(SCHEDULED_KINDS),
  name: z.string(),
  schedule,
  paused: z.boolean(),
  nextDueAt: z.iso.datetime().nullable().describe('In the past while no worker is running.'),
  lastDueAt: z.iso.datetime().nullable(),
  lastProblem: z.string().optional().describe('Why nothing was started at the last due time.'),
});

export const scheduleRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/schedules',
    summary: 'List the evaluations and virtual employees that have a schedule, with their next due times',
    access: 'see',
    query: z.object(pageQuery),
    responds: { description: 'A page of schedules.', schema: pageShape(scheduleShape) },
    handle: ({ platform, caller, query }) => listSchedules(platform, caller, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/schedules/preview',
    summary: 'Check a schedule, and give its next due times',
    description: 'Nothing is saved.',
    access: 'see',
    body: settings({
      schedule,
      after: z.iso
        .datetime({ offset: true, error: 'Give a time such as 2030-01-31T09:00:00Z.' })
        .optional()
        .describe('By default, now.'),
      count: z.int().min(1).max(MOST_PREVIEWED).default(PREVIEWED),
    }),
    responds: {
      description: 'What the schedule means, and when it is due.',
      schema: z.object({ cron: z.string(), timeZone: z.string(), times: z.array(z.iso.datetime()) }),
    },
    handle({ body }) {
      const timing = timingOf(body.schedule);
      return { ...timing, times: dueTimes(timing, new Date(body.after ?? Date.now()), body.count) };
    },
  }),
];
