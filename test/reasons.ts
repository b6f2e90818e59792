import { expect } from 'vitest';
import { english } from '../src/definitions/reason.ts';

/**
 * A reviver for `JSON.parse`. It fails unless each reason, such as `errorData`, says just what the text beside it says.
 * So a test that finds a text hidden or redacted has shown the same of its data.
 */
export function checkReasons(key, value) {
  const field = /^(reason|error|firstError|note|detail|message|warnings)Data$/.exec(key)?.[1];
  // In the OpenAPI document, both fields are there as schemas.
  const isSchema = this[field]?.constructor === Object;
  if (field && value && !isSchema)
    expect(Array.isArray(value) ? value.map(english) : english(value), key).toEqual(this[field]);
  return value;
}
