/** The OpenAPI document, made from the routes themselves. */

import * as z from 'zod';
import { REHEARSAL_HEADER } from '../context/rehearsal.ts';
import type { Answer } from '../definitions/api/answers.ts';
import { problemSchema } from '../definitions/api/problem.ts';
import { type JsonObject, readJson, writeJson } from '../definitions/json.ts';
import { PERMISSIONS } from '../definitions/roles.ts';
import type { Route } from './route.ts';

interface Described {
  $defs?: Record<string, JsonObject>;
  properties: { it: JsonObject };
}

const FILE = { type: 'string', contentMediaType: 'application/octet-stream' };

/** Turns schemas into JSON Schema. One that has an id is described once, among the components. */
class Components {
  readonly schemas: Record<string, unknown> = {};

  describe(schema: z.ZodType, io: 'input' | 'output'): Record<string, unknown> {
    const made = z.toJSONSchema(z.object({ it: schema }), { io, unrepresentable: 'any' });
    const { $defs, properties } = readJson<Described>(
      writeJson(made).replaceAll('"#/$defs/', '"#/components/schemas/'),
    );
    for (const [name, { id: _id, ...each }] of Object.entries($defs ?? {})) this.schemas[name] ??= each;
    return properties.it;
  }
}

export function openApiDocument(
  routes: readonly Route[],
  version: string,
): Answer<'GET', '/api/v1/openapi.json'> {
  const components = new Components();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes)
    paths[route.path] = {
      ...paths[route.path],
      [route.method.toLowerCase()]: operationOf(route, components),
    };
  return {
    openapi: '3.1.0',
    info: { title: 'Ensayo', version, license: { name: 'MIT', identifier: 'MIT' } },
    paths,
    components: {
      schemas: components.schemas,
      securitySchemes: {
        key: { type: 'http', scheme: 'bearer', description: 'An API key.' },
        session: {
          type: 'apiKey',
          in: 'header',
          name: 'Ensayo-Organisation',
          description: "The organisation's name or id, beside the cookie that signing in sets.",
        },
      },
    },
  };
}

function operationOf(route: Route, components: Components): object {
  const { method, path, summary, access, responds } = route;
  const words = path.replace(/^\/api(\/v1)?/, '').match(/\{?\w+/g) ?? [];
  const notes = [
    route.description,
    access !== 'open' && `Roles: ${PERMISSIONS[access].join(', ')}.`,
    route.isLive && `Refuses a request that has the header ${REHEARSAL_HEADER}.`,
  ];
  const { status = 200, types = ['application/json'], description } = responds;
  const schema = components.describe(responds.schema, 'output');
  const content = Object.fromEntries(
    types.map((type) => [type, { schema: type === 'application/json' ? schema : {} }]),
  );
  return {
    operationId: [method.toLowerCase(), ...words.map((word) => word.replace('{', 'by_'))].join('_'),
    tags: [words[0]],
    summary,
    description: notes.filter(Boolean).join(' ') || undefined,
    security: access === 'open' ? [] : [...(route.needsSession ? [] : [{ key: [] }]), { session: [] }],
    parameters: parametersOf(route, components),
    requestBody: requestBodyOf(route, components),
    responses: {
      [status]: status === 204 ? { description } : { description, content },
      default: {
        description: 'A refusal, which has changed nothing.',
        content: { 'application/problem+json': { schema: components.describe(problemSchema, 'output') } },
      },
    },
  };
}

function parametersOf({ path, query }: Route, components: Components): object[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !schema.safeParse(undefined).success,
    schema: components.describe(schema, 'input'),
  }));
  return [...inPath, ...inQuery];
}

function requestBodyOf(
  { body, describedBody = body, takesFile }: Route,
  components: Components,
): object | undefined {
  if (takesFile) return { required: true, content: { 'application/octet-stream': { schema: FILE } } };
  if (!describedBody) return undefined;
  const schema = components.describe(describedBody, 'input');
  return { required: !describedBody.safeParse({}).success, content: { 'application/json': { schema } } };
}
