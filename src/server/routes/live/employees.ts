import type { Context } from 'hono';
import { employee } from '../../../definitions/employee.ts';
import { invalid } from '../../../definitions/errors.ts';
import { asText } from '../../../definitions/json.ts';
import { settings } from '../../../definitions/parse.ts';
import { reason } from '../../../definitions/reason.ts';
import { json } from '../../../definitions/values.ts';
import { deleteEmployee, orderWork, workLog } from '../../../platform/live/employees.ts';
import { pageQuery } from '../../../platform/store/pages.ts';
import { type Route, route } from '../../route.ts';
import { entryRoutes } from '../entry-routes.ts';

const QUEUED = { status: 202, description: 'The id of the work, which is that of its step.' } as const;

const idempotencyKey = (http: Context): string | undefined => http.req.header('idempotency-key') || undefined;

function textIn(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid([], reason('requests.bodyNotText'));
  }
}

export const employeeRoutes: Route[] = [
  ...entryRoutes('employees', employee, { remove: deleteEmployee }),
  route({
    method: 'GET',
    path: '/api/v1/employees/{name}/work',
    summary: "Read a virtual employee's work log",
    description: 'Long texts are cut, and calls are only named. /api/v1/steps/{id} gives the whole of each.',
    access: 'build',
    query: settings(pageQuery),
    responds: { description: 'Newest first.' },
    handle: ({ platform, caller, params, query }) => workLog(platform, caller, params.name, query),
  }),
  route({
    method: 'POST',
    path: '/api/v1/employees/{name}/work',
    summary: 'Set a virtual employee to work now',
    description:
      'Also one that is paused. Requests with the same Idempotency-Key header start one piece of work.',
    access: 'build',
    isLive: true,
    body: settings({ data: json.optional().describe('Given to the agent as the body of a webhook is.') }),
    responds: QUEUED,
    handle: ({ platform, caller, params, body: { data }, http }) =>
      orderWork(platform, caller, params.name, {
        trigger: 'hand',
        data: data === undefined ? undefined : asText(data),
        key: idempotencyKey(http),
      }),
  }),
  route({
    method: 'POST',
    path: '/api/v1/employees/{name}/webhook',
    summary: 'Set a virtual employee to work on something',
    description:
      'The body, any JSON or text, is given to the agent as data beside its task. ' +
      'Requests with the same Idempotency-Key header start one piece of work.',
    access: 'use',
    isLive: true,
    takesFile: true,
    responds: QUEUED,
    async handle({ platform, caller, params, http }) {
      const data = textIn(await http.req.arrayBuffer());
      return orderWork(platform, caller, params.name, {
        trigger: 'webhook',
        data,
        key: idempotencyKey(http),
      });
    },
  }),
];
