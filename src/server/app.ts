/** What happens to every request: find its route, check who asks and what they send, and answer. */

import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { requestId } from 'hono/request-id';
import { secureHeaders } from 'hono/secure-headers';
import { REHEARSAL_HEADER } from '../context/rehearsal.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { writeJson } from '../definitions/json.ts';
import { reason } from '../definitions/reason.ts';
import { type Caller, demand } from '../platform/access/roles.ts';
import type { Platform } from '../platform/platform.ts';
import { forbidden, Refusal } from '../platform/refusal.ts';
import { apiKeyIn, authenticate, refuseOtherSites, visitorOf } from './authenticate.ts';
import { refuseMalformed } from './malformed.ts';
import { forOpenAi, internalError, outageRefusal, problemOf } from './problems.ts';
import { readRequest } from './read-request.ts';
import type { RequestContext, Route, ServerSettings } from './route.ts';
import { ROUTES } from './routes/all.ts';
import { webApp } from './web-app.ts';

type Variables = { requestId: string; caller?: Caller; route?: string };
type Env = { Variables: Variables; Bindings: HttpBindings };
type Http = Context<Env>;

const SIGN_IN_ROUTES = '/api/auth/';

const honoPath = (path: string): string => path.replace(/\{(\w+)\}/g, ':$1');

export function createApp(platform: Platform, server: ServerSettings): Hono<Env> {
  const app = new Hono<Env>();
  app.use(requestId(), secureHeaders({ strictTransportSecurity: false }));
  app.use(async (http, next) => {
    const startedAt = performance.now();
    await next();
    if (!http.res.headers.has('cache-control')) http.header('cache-control', 'no-store');
    logRequest(http, platform, Math.round(performance.now() - startedAt));
  });
  for (const route of ROUTES)
    app.on(route.method, honoPath(route.path), (http) => answer({ http, platform, server }, route));
  for (const path of new Set(ROUTES.map((route) => route.path)))
    app.all(honoPath(path), (http) => refuseUnknown({ http, platform, server }, path));
  app.get('*', webApp());
  app.all('*', (http) => refuseUnknown({ http, platform, server }));
  app.onError((error, http) => refuse(http, platform, error));
  return app;
}

function refuse(http: Http, { log }: Platform, error: Error): Response {
  // The client went away in the middle of its body.
  if (error === http.env.incoming.errored) return refuseMalformed();
  const request = http.var.requestId;
  const outage = error instanceof EnsayoError ? undefined : outageRefusal(error);
  const refusal = outage ?? error;
  const problem = problemOf(refusal) ?? internalError(request);
  if (outage) log.warn({ reason: error.message, request }, 'The store cannot be reached');
  if (problem.status === 500) log.error({ err: error, request }, 'A request failed');
  const headers = {
    'content-type': 'application/problem+json',
    ...(refusal instanceof Refusal && refusal.headers),
  };
  const body = http.req.path.startsWith('/v1/') ? forOpenAi(problem) : problem;
  return new Response(writeJson(body), { status: problem.status, headers });
}

async function authorise(context: RequestContext, route: Route): Promise<Caller | undefined> {
  const { http, server } = context;
  if (route.path.startsWith(SIGN_IN_ROUTES)) {
    refuseOtherSites(context);
    await server.rate.ofSignIn(visitorOf(context).address);
  }
  if (route.access === 'open') return undefined;
  const caller = await authenticate(context);
  http.set('caller', caller);
  demand(caller, route.access);
  if (route.needsSession && apiKeyIn(http))
    throw forbidden(reason('requests.needsSession'), ['Authorization']);
  return caller;
}

async function answer(context: RequestContext, route: Route): Promise<Response> {
  const { http } = context;
  http.set('route', route.path);
  const caller = await authorise(context, route);
  if (route.isLive && http.req.header(REHEARSAL_HEADER) !== undefined) {
    const message = reason('requests.liveInRehearsal', { header: REHEARSAL_HEADER });
    throw new Refusal(403, 'live_in_rehearsal', message, [REHEARSAL_HEADER]);
  }
  const result = await route.handle({ ...context, caller, ...(await readRequest(http, route)) });
  if (result instanceof Response) return result;
  const { status = 200 } = route.responds;
  if (status === 204) return http.body(null, status);
  return http.body(writeJson(result), status, { 'content-type': 'application/json' });
}

/** Refuses a request that no route takes. `path` is given when only its method is wrong. */
async function refuseUnknown(context: RequestContext, path?: string): Promise<never> {
  if (!path?.startsWith(SIGN_IN_ROUTES)) await authenticate(context);
  if (path === undefined) throw new Refusal(404, 'not_found', reason('requests.noSuchRoute'));
  const allowed = ROUTES.flatMap((route) => (route.path === path ? route.method : [])).join(', ');
  const message = reason('requests.wrongMethod', { method: context.http.req.method, allowed });
  throw new Refusal(405, 'wrong_method', message).withHeaders({ allow: allowed });
}

function logRequest(http: Http, { log }: Platform, durationMs: number): void {
  const { requestId: request, caller, route } = http.var;
  const { status } = http.res;
  const fields = { request, method: http.req.method, route, status, durationMs };
  const level = route === '/healthz' && status === 200 ? 'debug' : 'info';
  log[level]({ ...fields, organisation: caller?.organisationId, member: caller?.id }, 'Answered');
}
