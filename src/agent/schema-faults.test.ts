import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { english, inLanguage } from '../definitions/reason.ts';
import { toSchema } from './schema.ts';

const ENGLISH = /\b(?:must|should|expected|invalid|too|unrecognized|is|string|number)\b/i;

test.each([
  [{ type: ['string', 'null'] }, 1],
  [{ const: 1 }, 2],
  [{ minimum: 3, exclusiveMinimum: 2.5, multipleOf: 3 }, 2],
  [{ maximum: 1, exclusiveMaximum: 2 }, 2],
  [{ minLength: 3, maxLength: 1, pattern: '^a', format: 'date' }, 'bb'],
  [{ format: 'date', formatMinimum: '2026-01-01' }, '2025-01-01'],
  [{ minItems: 3, maxItems: 1, uniqueItems: true }, [1, 1]],
  [{ contains: {} }, []],
  [{ contains: {}, maxContains: 1 }, [1, 2]],
  [{ prefixItems: [{}], items: false }, [1, 2]],
  [{ minProperties: 2, maxProperties: 0, unevaluatedProperties: false }, { a: 1 }],
  [{ dependentRequired: { a: ['b', 'c'] }, propertyNames: { maxLength: 0 } }, { a: 1 }],
  [{ anyOf: [false], oneOf: [{}, {}], not: {}, if: false, else: { type: 'null' } }, 1],
])("what breaks %j is said in Ajv's English, and in Spanish", async (schema, value) => {
  const validate = addFormats(new Ajv2020({ strict: false, allErrors: true })).compile(schema);
  validate(value);
  const { fault } = await toSchema({ $schema: '2020', ...schema }).check(value);
  expect(english(fault)).toBe(validate.errors.map(({ message }) => `it ${message}`).join('; '));
  expect(inLanguage('es', fault)).not.toMatch(ENGLISH);
});

test.each([
  ['a type', z.string(), 1],
  ['a value', z.literal('a'), 'b'],
  ['an option', z.enum(['a', 'b']), 'c'],
  ['bounds', z.number().gt(5).max(1).multipleOf(2), 3],
  ['lengths', z.string().min(3).max(1), 'ab'],
  ['sizes', z.array(z.any()).min(3).max(1), [1, 2]],
  ['keys', z.strictObject({}), { a: 1, b: 2 }],
  ['parts', z.string().startsWith('a').endsWith('b').includes('c').regex(/d/), 'x'],
  ['an address', z.email(), 'x'],
  ['a format', z.uuid(), 'x'],
  ['a union', z.union([z.string(), z.null()]), 1],
])("what breaks %s is said in Zod's English, and in Spanish", async (_rule, schema, value) => {
  const { fault } = await toSchema(schema).check(value);
  const { issues } = schema.safeParse(value).error;
  expect(english(fault)).toBe(issues.map(({ message }) => message).join('; '));
  expect(inLanguage('es', fault)).not.toMatch(ENGLISH);
});

test("a message of the schema's author is left as it is", async () => {
  const { fault } = await toSchema(z.object({ id: z.string().min(3, 'Too brief!') })).check({ id: '' });
  expect([english(fault), inLanguage('es', fault)]).toEqual(['"id": Too brief!', '"id": Too brief!']);
});
