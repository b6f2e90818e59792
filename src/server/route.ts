/** A route says who may call it and what it takes. The same description checks requests and makes the OpenAPI document. */

import type { Context } from 'hono';
import type * as z from 'zod';
import {
  ANSWERS,
  type Answer,
  type HttpMethod,
  type ParamsIn,
  type PathFor,
} from '../definitions/api/answers.ts';
import type { Permission } from '../definitions/roles.ts';
import type { Caller } from '../platform/access/roles.ts';
import type { Sessions } from '../platform/accounts/sessions.ts';
import type { Platform } from '../platform/platform.ts';
import type { RequestRate } from './request-rate.ts';

export interface ServerSettings {
  /** Where people reach the server, without a final slash. */
  url: string;
  /** Aborts when the server begins to stop, so that a response which streams for ever can end. */
  stopping: AbortSignal;
  /** How many proxies stand in front of it. They are trusted to report the client's address. */
  proxies: number;
  sessions: Sessions;
  rate: RequestRate;
}

export type Access = Permission | 'open';

/** One request, and the server that it came to. */
export interface RequestContext {
  http: Context;
  platform: Platform;
  server: ServerSettings;
}

/** A request that has passed its route's checks. */
interface CheckedRequest<Path, Who extends Access, Body, Query> extends RequestContext {
  caller: Who extends 'open' ? undefined : Caller;
  params: Record<ParamsIn<Path>, string>;
  query: Query;
  body: Body;
}

interface RouteSettings<Method, Path, Who extends Access, Body, Query, Result> {
  method: Method;
  /** With `{name}` for each parameter. */
  path: Path;
  summary: string;
  description?: string;
  access: Who;
  /** It is for a person who has signed in, and refuses an API key. */
  needsSession?: boolean;
  /** It may lead to a real call, so it refuses a request from a rehearsal. */
  isLive?: boolean;
  /** Its JSON body. A request with none is read as `{}`. */
  body?: z.ZodType<Body>;
  /** The body that the OpenAPI document describes, when the handler checks the body itself. */
  describedBody?: z.ZodType;
  /** In place of `body`: it takes a file, which the handler reads from `http`. */
  takesFile?: boolean;
  bodyBytes?: number;
  query?: z.ZodType<Query> & z.ZodObject;
  /** By default, status 200 and JSON. */
  responds: { description: string; status?: 200 | 201 | 202 | 204; types?: string[] };
  /** Returns the answer, or a whole `Response`. To refuse, it throws a `Refusal` or a `DefinitionError`. */
  handle(request: CheckedRequest<Path, Who, Body, Query>): Result | Response | Promise<Result | Response>;
}

export type Route = RouteSettings<HttpMethod, string, Access, unknown, unknown, unknown> & {
  responds: { schema: z.ZodType };
};

/** The method and path must be in `ANSWERS`, and the handler must return what the schema there says. */
export function route<
  Method extends HttpMethod,
  const Path extends PathFor<Method>,
  Who extends Access,
  Body = undefined,
  Query = undefined,
>(settings: RouteSettings<Method, Path, Who, Body, Query, Answer<Method, Path>>): Route {
  const schemas: Partial<Record<HttpMethod, z.ZodType>> = ANSWERS[settings.path];
  return { ...settings, responds: { ...settings.responds, schema: schemas[settings.method] } } as Route;
}
