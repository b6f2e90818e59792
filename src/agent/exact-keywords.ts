/**
 * Ajv knows only `number`. So it is given copies in which a `number` stands in for each long one, and the
 * keywords that look at a number's value are replaced by ones that look at the originals.
 */
import type { Ajv, SchemaValidateFunction, ValidateFunction } from 'ajv';
import { isObject, isSameJson, type Json, type JsonObject, mapValues } from '../definitions/json.ts';
import { compareNumbers, isLongNumber, isMultiple, isWhole, type Numeric } from '../definitions/numbers.ts';

const originals = new WeakMap<object, Json[] | JsonObject>();

export function withStandIns<Value extends Json>(value: Value): Value;
export function withStandIns(value: Json): Json {
  // The nearest number to a long fraction may be whole, and would then pass for an integer.
  if (isLongNumber(value)) return isWhole(value) ? Number(value) : 0.5;
  if (!Array.isArray(value) && !isObject(value)) return value;
  const copy = Array.isArray(value) ? value.map(withStandIns) : mapValues(value, withStandIns);
  originals.set(copy, value);
  return copy;
}

/** `validate` comes from a validator that has the exact keywords. */
export function validateWithStandIns(validate: ValidateFunction, value: Json): boolean {
  const parentData = withStandIns([value]);
  const [data] = parentData;
  const context = { instancePath: '', parentData, parentDataProperty: 0, rootData: data, dynamicAnchors: {} };
  return validate(data, context as Parameters<ValidateFunction>[1]);
}

/** Whether `value` meets a keyword whose own value is `wanted`. */
type Keyword = (wanted: Json, value: Json) => boolean;

const compare = (value: Json, limit: Json): number => compareNumbers(value as Numeric, limit as Numeric);

const ON_NUMBERS: Record<string, Keyword> = {
  minimum: (limit, value) => compare(value, limit) >= 0,
  maximum: (limit, value) => compare(value, limit) <= 0,
  exclusiveMinimum: (limit, value) => compare(value, limit) > 0,
  exclusiveMaximum: (limit, value) => compare(value, limit) < 0,
  multipleOf: (unit, value) => isMultiple(value as Numeric, unit as Numeric),
};

const hasDuplicates = (list: Json[]): boolean =>
  list.some((item, index) => list.findIndex((other) => isSameJson(item, other)) < index);

const ON_ANY_VALUE: Record<string, Keyword> = {
  const: isSameJson,
  enum: (choices, value) => (choices as Json[]).some((choice) => isSameJson(choice, value)),
  uniqueItems: (isWanted, list) => !(isWanted === true && Array.isArray(list) && hasDuplicates(list)),
};

export function addExactKeywords(ajv: Ajv): void {
  for (const [keyword, holds] of Object.entries({ ...ON_NUMBERS, ...ON_ANY_VALUE })) {
    const validate: SchemaValidateFunction = (given, data, schema, context) => {
      const wanted = originalAt(schema, keyword) ?? given;
      const value =
        typeof data === 'number' ? originalAt(context?.parentData, context?.parentDataProperty) : undefined;
      const isValid = holds(wanted, value ?? originals.get(data) ?? data);
      // Each keyword's message reads one of these, under the name that Ajv gives it.
      const params = { limit: wanted, multipleOf: wanted, allowedValues: wanted };
      validate.errors = isValid ? [] : [{ keyword, params }];
      return isValid;
    };
    ajv
      .removeKeyword(keyword)
      .addKeyword({ keyword, validate, ...(keyword in ON_NUMBERS && { type: 'number' }) });
  }
}

const originalAt = (copy: object | undefined, key: string | number = ''): Json | undefined =>
  copy && (originals.get(copy) as JsonObject | undefined)?.[key];
