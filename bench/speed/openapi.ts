/** Run in a process of its own: prints the time to load a document of so many operations, in milliseconds. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConnector } from '../../src/index.ts';

const OPERATIONS_PER_RESOURCE = 4;
/** Each side is timed over this many operations, so that both pay alike for collecting garbage. */
const OPERATIONS_TIMED = 10_000;

const ref = (name: string): object => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object): object => ({
  description: 'It.',
  content: { 'application/json': { schema } },
});

/** Four operations on a schema that refers to itself and to one that all share. */
function resource(name: string): { pathItem: object; schema: object } {
  const responses = { 200: json(ref(name)) };
  const requestBody = json(ref(name));
  const parameters = [{ name: 'fields', in: 'query', schema: { type: 'array', items: { type: 'string' } } }];
  return {
    pathItem: {
      parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }],
      get: { operationId: `get${name}`, parameters, responses },
      put: { operationId: `replace${name}`, requestBody, responses },
      patch: { operationId: `change${name}`, requestBody, responses },
      delete: { operationId: `delete${name}`, responses },
    },
    schema: {
      type: 'object',
      required: ['id', 'title'],
      properties: {
        id: { type: 'string', readOnly: true },
        title: { type: 'string', nullable: true },
        owner: ref('Owner'),
        children: { type: 'array', items: ref(name) },
      },
    },
  };
}

function documentOf(operations: number): object {
  const paths: Record<string, object> = {};
  const schemas: Record<string, object> = {
    Owner: { type: 'object', properties: { name: { type: 'string' } } },
  };
  for (let index = 0; index < operations / OPERATIONS_PER_RESOURCE; index++) {
    const { pathItem, schema } = resource(`Thing${index}`);
    paths[`/things${index}/{id}`] = pathItem;
    schemas[`Thing${index}`] = schema;
  }
  return { openapi: '3.0.3', info: { title: 'Generated', version: '1' }, paths, components: { schemas } };
}

const operations = Number(process.argv[2]);
const loads = OPERATIONS_TIMED / operations;
const folder = mkdtempSync(join(tmpdir(), 'ensayo-bench-'));
const spec = join(folder, 'api.json');
writeFileSync(spec, JSON.stringify(documentOf(operations)));

async function loadRepeatedly(): Promise<void> {
  for (let done = 0; done < loads; done++) {
    const tools = await defineConnector({ name: 'api', type: 'openapi', spec });
    if (tools.length !== operations) throw new Error(`Only ${tools.length} operations became actions.`);
  }
}

await loadRepeatedly();
const startedAt = performance.now();
await loadRepeatedly();
console.log((performance.now() - startedAt) / loads);
rmSync(folder, { recursive: true });
