import { noticesOf } from '../../platform/notices/notices.ts';
import { getRun } from '../../platform/runs/run.ts';
import { type Route, route } from '../route.ts';

export const noticeRoutes: Route[] = [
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
