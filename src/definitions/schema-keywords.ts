/** A validator passes over a keyword that it does not know, so a misspelt one would let anything through. */
import type { Path, Problem } from './errors.ts';
import { isObject } from './json.ts';
import { suggestName } from './names.ts';
import { notAChoice } from './parse.ts';
import { type Reason, reason } from './reason.ts';
import { quote } from './text.ts';
import { isStandardSchema } from './values.ts';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** Their value is a schema, or a list of schemas. */
const HOLD_SCHEMAS = words(`items prefixItems additionalItems unevaluatedItems contains additionalProperties
  unevaluatedProperties propertyNames allOf anyOf oneOf not if then else contentSchema`);
const HOLD_NAMED_SCHEMAS = words(
  'properties patternProperties dependentSchemas dependencies $defs definitions',
);
const KEYWORDS = [
  ...HOLD_SCHEMAS,
  ...HOLD_NAMED_SCHEMAS,
  ...words(`type enum const required dependentRequired minProperties maxProperties minItems maxItems uniqueItems
    minContains maxContains minLength maxLength pattern format minimum maximum exclusiveMinimum exclusiveMaximum
    multipleOf formatMinimum formatMaximum formatExclusiveMinimum formatExclusiveMaximum
    title description default examples deprecated readOnly writeOnly contentEncoding contentMediaType
    $schema $id $ref $anchor $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor $vocabulary $comment`),
  // OpenAPI adds these, and people copy schemas from it.
  ...words('nullable example discriminator externalDocs xml'),
];
const FORMATS =
  words(`date time date-time iso-time iso-date-time duration uri uri-reference uri-template url email
  hostname ipv4 ipv6 regex uuid json-pointer json-pointer-uri-fragment relative-json-pointer byte int32 int64 float
  double password binary`);

/** With `formats`, a format that is not checked counts too. Elsewhere it may be a hint for a model. */
export function unknownKeywords(schema: unknown, path: Path, { formats = false } = {}): Problem[] {
  const below = (inner: unknown, ...keys: Path): Problem[] =>
    unknownKeywords(inner, [...path, ...keys], { formats });
  if (Array.isArray(schema)) return schema.flatMap((item, index) => below(item, index));
  if (!isObject(schema) || isStandardSchema(schema)) return [];
  return Object.entries(schema).flatMap(([key, value]): Problem[] => {
    const fault = (message: Reason): Problem[] => [{ path: [...path, key], message }];
    if (HOLD_SCHEMAS.includes(key)) return below(value, key);
    if (HOLD_NAMED_SCHEMAS.includes(key) && isObject(value))
      return Object.entries(value).flatMap(([name, inner]) => below(inner, key, name));
    if (formats && key === 'format' && !schema.pattern && !FORMATS.includes(String(value)))
      return fault(notAChoice(value ?? '', FORMATS));
    if (value === undefined || KEYWORDS.includes(key) || key.startsWith('x-')) return [];
    const isField = isObject(value) && 'type' in value;
    const advice = isField ? reason('definitions.fieldsUnderProperties') : suggestName(key, KEYWORDS);
    return fault(reason('definitions.unknownKeyword', { keyword: quote(key, 60), advice }));
  });
}
