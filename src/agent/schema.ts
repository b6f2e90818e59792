/** One face for JSON Schemas and Zod schemas. */
import { createRequire } from 'node:module';
import type { Ajv, ErrorObject, ValidateFunction } from 'ajv';
import * as z from 'zod';
import { describePath, invalid, messageOf } from '../definitions/errors.ts';
import { type Json, toJson, writeJson } from '../definitions/json.ts';
import { isStandardSchema, type JsonSchema, type StandardSchema } from '../definitions/values.ts';

type Checked = { value: unknown; fault?: undefined } | { fault: string };

export interface Schema {
  /** What models are shown. */
  readonly json: JsonSchema;
  /** Its `$schema`, which `json` leaves out. */
  readonly dialect: string | undefined;
  /** Gives the value as the schema makes it (Zod may add defaults), or says what is wrong with it. */
  check(value: Json): Checked | Promise<Checked>;
}

const MOST_FAULTS = 8;

export function toSchema(source: JsonSchema | StandardSchema): Schema {
  try {
    return isStandardSchema(source) ? fromStandard(source) : fromJsonSchema(source);
  } catch (error) {
    throw invalid([], `This schema cannot be used: ${messageOf(error)}.`);
  }
}

/** For a connector's thousands of schemas, of which a run uses a few: each is compiled at its first use. */
export function toLazySchema(source: JsonSchema): Schema {
  let schema: Schema | undefined;
  const { $schema: _dialect, ...json } = source;
  return {
    json,
    dialect: dialectOf(source),
    check(value) {
      try {
        schema ??= fromJsonSchema(source);
      } catch (error) {
        return { fault: `its schema cannot be used (${messageOf(error)})` };
      }
      return schema.check(value);
    },
  };
}

/** What a function is given: the input with its schema's defaults and transforms. */
export async function madeBy(schema: Schema | undefined, input: Json): Promise<unknown> {
  const checked = (await schema?.check(input)) ?? { value: input };
  if (checked.fault !== undefined) throw new Error(`The input is not valid: ${checked.fault}.`);
  return checked.value;
}

const dialectOf = ({ $schema }: { $schema?: unknown }): string | undefined =>
  typeof $schema === 'string' ? $schema : undefined;

function withoutDialect(schema: unknown): JsonSchema {
  const { $schema: _dialect, ...rest } = toJson(schema) as JsonSchema;
  return rest;
}

function fromStandard(source: StandardSchema): Schema {
  const standard = source['~standard'];
  const json =
    standard.jsonSchema?.input({ target: 'draft-07' }) ??
    z.toJSONSchema(source as z.ZodType, { io: 'input', target: 'draft-07' });
  // A refinement or a transform may throw on a value that it does not expect.
  const validate = async (value: Json): Promise<Awaited<ReturnType<typeof standard.validate>>> =>
    standard.validate(value);
  return {
    json: withoutDialect(json),
    dialect: dialectOf(json),
    async check(value) {
      const result = await validate(value).catch((error: unknown) => ({
        issues: [{ path: [], message: messageOf(error) }],
      }));
      if (!result.issues) return { value: result.value };
      const faults = result.issues.slice(0, MOST_FAULTS).map(({ path = [], message }) => {
        const keys = path.map((key) => String(typeof key === 'object' ? key.key : key));
        return keys.length > 0 ? `"${describePath(keys)}": ${message}` : message;
      });
      return { fault: faults.join('; ') };
    },
  };
}

/** Thousands of scenarios may give the same schema, and compiling one is slow. */
const compiled = new Map<string, ValidateFunction>();
const MOST_KEPT = 500;

function fromJsonSchema(source: JsonSchema): Schema {
  const json = withoutDialect(source);
  const key = writeJson(source);
  const validate = compiled.get(key) ?? compile(json, String(source.$schema ?? ''));
  if (compiled.size >= MOST_KEPT) compiled.clear();
  compiled.set(key, validate);
  return {
    json,
    dialect: dialectOf(source),
    check(value) {
      if (validate(value)) return { value };
      return { fault: (validate.errors ?? []).slice(0, MOST_FAULTS).map(describeError).join('; ') };
    },
  };
}

const validators = new Map<string, Ajv>();

/** Ajv takes long to load, so that waits for the first JSON Schema. */
function compile(json: JsonSchema, dialect: string): ValidateFunction {
  const year = /2019|2020/.exec(dialect)?.[0] ?? (writeJson(json).includes('"prefixItems"') ? '2020' : '');
  const entry = year ? `ajv/dist/${year}.js` : 'ajv';
  let ajv = validators.get(entry);
  if (!ajv) {
    const require = createRequire(import.meta.url);
    const Validator: typeof Ajv = require(entry).default;
    ajv = new Validator({
      strict: false,
      unicodeRegExp: false,
      allErrors: true,
      logger: false,
      ownProperties: true,
    });
    require('ajv-formats').default(ajv);
    validators.set(entry, ajv);
  }
  try {
    return ajv.compile(json);
  } finally {
    ajv.removeSchema(json);
  }
}

function describeError({ instancePath, keyword, params, message }: ErrorObject): string {
  const path = instancePath.split('/').slice(1);
  if (keyword === 'required') return `"${describePath([...path, params.missingProperty])}" is required`;
  if (keyword === 'additionalProperties') {
    return `"${describePath([...path, params.additionalProperty])}" is not allowed`;
  }
  const subject = path.length > 0 ? `"${describePath(path)}"` : 'it';
  return keyword === 'enum'
    ? `${subject} must be one of ${writeJson(params.allowedValues)}`
    : `${subject} ${message}`;
}
