import * as z from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { reason } from '../../definitions/reason.ts';
import { Refusal } from '../../platform/refusal.ts';
import { readMeta } from '../../platform/store/meta.ts';
import { openApiDocument } from '../openapi.ts';
import { type Route, route } from '../route.ts';

export function serviceRoutes(all: () => readonly Route[]): Route[] {
  let document: { openapi: string } | undefined;
  return [
    route({
      method: 'GET',
      path: '/healthz',
      summary: 'Whether the server is alive',
      description: 'With ?ready=true it also asks the store, and answers 503 while that cannot be reached.',
      access: 'open',
      query: z.object({ ready: z.stringbool().optional() }),
      responds: { description: 'It is.' },
      async handle({ platform, query }) {
        if (query.ready)
          await readMeta(platform.db, 'format').catch(() => {
            throw new Refusal(503, 'no_store', reason('requests.storeIsDown'));
          });
        return { status: 'ok' as const };
      },
    }),
    route({
      method: 'GET',
      path: '/api/v1/openapi.json',
      summary: 'This document',
      access: 'open',
      responds: { description: 'An OpenAPI 3.1 document.' },
      handle: () => (document ??= openApiDocument(all(), manifest.version)),
    }),
  ];
}
