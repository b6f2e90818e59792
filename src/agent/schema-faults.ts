/** Turns Ajv's errors and Zod's issues into reasons, whose English is that of the library. */
import type { ErrorObject } from 'ajv';
import type * as z from 'zod';
import { describePath } from '../definitions/errors.ts';
import { writeJson } from '../definitions/json.ts';
import { dataOrText, english, type Reason, type ReasonOrText, reason } from '../definitions/reason.ts';
import type { StandardResult } from '../definitions/values.ts';

type Issue = NonNullable<StandardResult<unknown>['issues']>[number];

const MOST_FAULTS = 8;
const TYPES = ['string', 'number', 'integer', 'int', 'boolean', 'array', 'object', 'null', 'undefined'];

const typeName = (type: string): ReasonOrText =>
  TYPES.includes(type) ? { code: `validation.${type}` } : type;

export const describeErrors = (errors: readonly ErrorObject[]): ReasonOrText =>
  reason('validation.faults', { faults: errors.slice(0, MOST_FAULTS).map(describeError) });

function describeError(error: ErrorObject): ReasonOrText {
  const { instancePath, keyword, params } = error;
  const keys = instancePath.split('/').slice(1);
  if (keyword === 'required')
    return reason('validation.required', { path: describePath([...keys, params.missingProperty]) });
  if (keyword === 'additionalProperties')
    return reason('validation.notAllowed', { path: describePath([...keys, params.additionalProperty]) });
  const rule = ruleOf(error);
  if (keys.length === 0) return reason('validation.ofWhole', { rule });
  return reason('validation.ofField', { path: describePath(keys), rule });
}

function ruleOf({ keyword, params, message = '' }: ErrorObject): ReasonOrText {
  const limit = typeof params.limit === 'number' ? params.limit : String(params.limit);
  switch (keyword) {
    case 'type':
      return reason('validation.type', { types: String(params.type).split(',').map(typeName) });
    case 'enum':
      return reason('validation.enum', { values: writeJson(params.allowedValues) });
    case 'multipleOf':
      return reason('validation.multipleOf', { unit: String(params.multipleOf) });
    case 'pattern':
      return reason('validation.pattern', { pattern: params.pattern });
    case 'format':
      return reason('validation.format', { format: params.format });
    case 'if':
      return reason('validation.if', { branch: params.failingKeyword });
    case 'uniqueItems':
      if (params.i === undefined) return reason('validation.uniqueItems');
      return reason('validation.sameItems', { first: params.j, second: params.i });
    case 'contains':
      if (params.maxContains === undefined)
        return reason('validation.contains', { least: params.minContains });
      return reason('validation.containsBetween', { least: params.minContains, most: params.maxContains });
    case 'dependencies':
    case 'dependentRequired':
      return reason('validation.dependentRequired', {
        count: params.depsCount,
        names: params.deps,
        name: params.property,
      });
    case 'items':
    case 'additionalItems':
    case 'unevaluatedItems':
      return reason('validation.maxItems', { limit });
    case 'false schema':
      return reason('validation.falseSchema');
  }
  if (params.comparison && keyword.startsWith('format'))
    return reason('validation.formatLimit', { comparison: params.comparison, limit });
  // The entry of any other keyword has the keyword's name, and takes a limit or nothing.
  const hasLimit = /^(?:exclusiveM|m)(?:in|ax)/.test(keyword);
  return dataOrText({ code: `validation.${keyword}`, ...(hasLimit && { values: { limit } }) }, message);
}

/** An issue of Ensayo's own, to stand among a schema's. */
export const issueWith = (said: ReasonOrText, path: string[] = []): Issue & { params: object } => ({
  path,
  message: english(said),
  params: { reason: said },
});

export const describeIssues = (issues: readonly Issue[], isZod: boolean): ReasonOrText =>
  reason('validation.faults', {
    faults: issues.slice(0, MOST_FAULTS).map((issue) => describeIssue(issue, isZod)),
  });

/** A message that the schema's author wrote, or that another library did, stays as it is. */
function describeIssue(issue: Issue, isZod: boolean): ReasonOrText {
  const usual = ownReason(issue) ?? (isZod ? zodWording(issue as z.core.$ZodIssue) : undefined);
  const said = usual && english(usual) === issue.message ? usual : issue.message;
  const keys = (issue.path ?? []).map((key) => String(typeof key === 'object' ? key.key : key));
  return keys.length > 0 ? reason('text.labelled', { parts: [`"${describePath(keys)}"`, said] }) : said;
}

const ownReason = ({ params, message }: Issue & { params?: { reason?: Reason } }): ReasonOrText | undefined =>
  params?.reason && dataOrText(params.reason, message);

function zodWording(issue: z.core.$ZodIssue): ReasonOrText {
  switch (issue.code) {
    case 'invalid_type': {
      // Zod gives the type that it received nowhere but at the end of its message.
      const received = typeName(issue.message.split(' ').at(-1) ?? '');
      return reason('validation.zodType', { expected: typeName(issue.expected), received });
    }
    case 'invalid_value': {
      const values = issue.values.map((value) => (typeof value === 'string' ? `"${value}"` : String(value)));
      if (values.length === 1) return reason('validation.zodValue', { value: values });
      return reason('validation.zodOption', { values: values.join('|') });
    }
    case 'too_small': {
      const limit = `${issue.inclusive ? '>=' : '>'}${issue.minimum}`;
      if (issue.origin === 'string') return reason('validation.zodShort', { limit });
      if (issue.origin === 'array') return reason('validation.zodFew', { limit });
      return reason('validation.zodSmall', { kind: typeName(issue.origin), limit });
    }
    case 'too_big': {
      const limit = `${issue.inclusive ? '<=' : '<'}${issue.maximum}`;
      if (issue.origin === 'string') return reason('validation.zodLong', { limit });
      if (issue.origin === 'array') return reason('validation.zodMany', { limit });
      return reason('validation.zodBig', { kind: typeName(issue.origin), limit });
    }
    case 'not_multiple_of':
      return reason('validation.zodMultiple', { unit: String(issue.divisor) });
    case 'unrecognized_keys':
      return reason('validation.zodKeys', {
        count: issue.keys.length,
        keys: issue.keys.map((key) => `"${key}"`),
      });
    case 'invalid_format':
      return formatWording(issue);
    default:
      return reason('validation.zodInvalid');
  }
}

function formatWording(issue: z.core.$ZodIssueInvalidStringFormat): ReasonOrText {
  if ('prefix' in issue) return reason('validation.zodPrefix', { text: String(issue.prefix) });
  if ('suffix' in issue) return reason('validation.zodSuffix', { text: String(issue.suffix) });
  if ('includes' in issue) return reason('validation.zodIncludes', { text: String(issue.includes) });
  if (issue.format === 'regex') return reason('validation.zodPattern', { pattern: String(issue.pattern) });
  if (issue.format === 'email') return reason('validation.zodEmail');
  return reason('validation.zodFormat', { format: issue.message.replace('Invalid ', '') });
}
