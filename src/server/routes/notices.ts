import * as z from 'zod';
import { noticesOf } from '../../platform/notices/notices.ts';
import { CHANNELS, NOTICE_STATUSES } from '../../platform/notices/tables.ts';
import { getRun } from '../../platform/runs/run.ts';
import { type Route, route } from '../route.ts';
import { pageShape } from '../shapes.ts';

const notice = z.object({
  id: z.string(),
  channel: z.enum(CHANNELS),
  status: z.enum(NOTICE_STATUSES),
  tries: z.int(),
  error: z.string().optional(),
});

export const noticeRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/runs/{id}/notices',
    summary: "See whether a run's notices were delivered",
    access: 'build',
    responds: { description: 'One for each channel, if the run gave cause.', schema: pageShape(notice) },
    async handle({ platform: { db }, caller, params }) {
      return { items: await noticesOf(db, (await getRun(db, caller, params.id)).id), next: null };
    },
  }),
];
