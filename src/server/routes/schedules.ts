import * as z from 'zod';
import { failsWith, settings } from '../../definitions/parse.ts';
import { reason } from '../../definitions/reason.ts';
import { schedule } from '../../definitions/schedule.ts';
import { dueTimes, timingOf } from '../../platform/schedules/due-times.ts';
import { listSchedules } from '../../platform/schedules/list.ts';
import { pageQuery } from '../../platform/store/pages.ts';
import { type Route, route } from '../route.ts';

const PREVIEWED = 5;
const MOST_PREVIEWED = 20;

export const scheduleRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/schedules',
    summary: 'List the evaluations and virtual employees that have a schedule, with their next due times',
    access: 'see',
    query: z.object(pageQuery),
    responds: { description: 'A page of schedules.' },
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
        .datetime({ offset: true, ...failsWith(reason('requests.giveTime')) })
        .optional()
        .describe('By default, now.'),
      count: z.int().min(1).max(MOST_PREVIEWED).default(PREVIEWED),
    }),
    responds: { description: 'What the schedule means, and when it is due.' },
    handle({ body }) {
      const timing = timingOf(body.schedule);
      const times = dueTimes(timing, new Date(body.after ?? Date.now()), body.count);
      return { ...timing, times: times.map((time) => time.toISOString()) };
    },
  }),
];
