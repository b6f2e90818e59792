/** A route says who may call it and what it takes. The same description checks requests and makes the OpenAPI document. */
import type { Context } from 'hono';
import type * as z from 'zod';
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
  /** How many proxies stand in front of it, whose word on the client's address is trusted. */
  proxies: number;
  sessions: Sessions;
  rate: RequestRate;
}

export type Access = Permission | 'open';

type ParamsIn<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Name | ParamsIn<Rest>
  : never;

export interface Asked<Path extends string, Who extends Access, Body, Query> {
  platform: Platform;
  server: ServerSettings;
  caller: Who extends 'open' ? undefined : Caller;
  params: Record<ParamsIn<Path>, string>;
  query: Query;
  body: Body;
  http: Context;
}

export interface RouteOf<Path extends string, Who extends Access, Body, Query> {
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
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
  /** What to describe as its body, when the handler checks that itself. */
  describedBody?: z.ZodType;
  /** In place of `body`: it takes a file, which the handler reads from `http`. */
  takesFile?: boolean;
  bodyBytes?: number;
  query?: z.ZodType<Query> & z.ZodObject;
  /** By default, status 200 and JSON. */
  responds: { description: string; status?: 200 | 201 | 202 | 204; schema?: z.ZodType; types?: string[] };
  /** Gives JSON, a whole `Response`, or nothing. To refuse, it throws a `Refusal` or a `DefinitionError`. */
  handle(asked: Asked<Path, Who, Body, Query>): unknown;
}

export type Route = RouteOf<string, Access, unknown, unknown>;

export function route<const Path extends string, Who extends Access, Body = undefined, Query = undefined>(
  described: RouteOf<Path, Who, Body, Query>,
): Route {
  return described as unknown as Route;
}
