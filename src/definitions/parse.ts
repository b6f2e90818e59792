/** Turns what a user wrote into a typed definition, or into problems that name the cause and the fix. */
import * as z from 'zod';
import { DefinitionError, type Path, type Problem } from './errors.ts';
import { fitNumbers } from './fit-numbers.ts';
import { isObject } from './json.ts';
import { nearestName, suggestName } from './names.ts';
import { english, type Reason, type ReasonOrText, reason } from './reason.ts';
import { quote } from './text.ts';

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, Reason> = {
  string: reason('definitions.text'),
  number: reason('definitions.number'),
  int: reason('definitions.wholeNumber'),
  boolean: reason('definitions.boolean'),
  array: reason('definitions.list'),
  object: reason('definitions.settings'),
  record: reason('definitions.names'),
};

/** An object in which an unknown key is an error. */
export function settings<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error(issue) {
      if (issue.code === 'unrecognized_keys') Object.assign(issue, { knownKeys: Object.keys(shape) });
      return undefined;
    },
  });
}

const knownKeysIn = (issue: object): string[] => ('knownKeys' in issue ? (issue.knownKeys as string[]) : []);

/** A problem, with the type that was wanted when the value had another. */
export interface ParseProblem extends Problem {
  expected?: string;
}

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const error = (issue: z.core.$ZodRawIssue): string => explain(issue, defaultReason(issue));
  const result = schema.safeParse(value, { reportInput: true, error });
  if (result.success) return result.data;
  // A setting such as a price needs no more digits than a number holds.
  const fitted = fitNumbers(value, result.error.issues);
  if (fitted !== undefined) return parse(schema, fitted);
  throw new DefinitionError(toProblems(result.error.issues, []));
}

/** The last argument of a Zod check such as `refine` or `regex`, so that its failure has this reason. */
export function failsWith(said: ReasonOrText): { error(issue: object): string } {
  return { error: (issue) => explain(issue, said) };
}

/** An issue for `context.addIssue`. */
export function issueOf(said: ReasonOrText, path: Path = []): z.core.$ZodSuperRefineIssue {
  return { code: 'custom', path: [...path], message: english(said), params: { reason: said } };
}

/** A check for `superRefine`: the object has just one of these keys. */
export function exactlyOneOf(
  ...keys: string[]
): (value: Record<string, unknown>, context: z.RefinementCtx) => void {
  return (value, context) => {
    if (keys.filter((key) => value[key] !== undefined).length === 1) return;
    context.addIssue(issueOf(reason('definitions.exactlyOne', { keys })));
  };
}

/** Zod takes only text as a message, but it keeps an issue's `params`. */
function explain(issue: object, said: ReasonOrText): string {
  Object.assign(issue, { params: { reason: said } });
  return english(said);
}

const reasonIn = (issue: Issue): ReasonOrText => ('params' in issue && issue.params?.reason) || issue.message;

function defaultReason(issue: z.core.$ZodRawIssue): Reason {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType([issue.expected], issue.input);
    case 'invalid_value':
      return notAChoice(issue.input, issue.values);
    case 'invalid_union':
      if (!issue.discriminator || !isObject(issue.input)) return reason('definitions.notValid');
      return notAChoice(issue.input[issue.discriminator], 'options' in issue ? issue.options : []);
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return reason('definitions.empty');
      return reason(issue.inclusive ? 'definitions.atLeast' : 'definitions.moreThan', {
        limit: String(issue.minimum),
      });
    case 'too_big':
      return reason(issue.inclusive === false ? 'definitions.lessThan' : 'definitions.atMost', {
        limit: String(issue.maximum),
      });
    case 'invalid_format':
      if (issue.format === 'regex')
        return reason('definitions.wrongPattern', { pattern: String(issue.pattern) });
      return reason('definitions.wrongFormat', { format: issue.format });
    default:
      return reason('definitions.notValid');
  }
}

function wrongType(expected: string[], input: unknown): Reason {
  const wanted = reason('text.or', { items: expected.map((type) => TYPE_NAMES[type] ?? type) });
  if (input === undefined) return reason('definitions.requiredType', { wanted });
  if (input === null) return reason('definitions.nullValue', { wanted });
  const found = typeof input === 'function' ? reason('definitions.function') : quote(input, 60);
  return reason('definitions.wrongType', { wanted, found });
}

export function notAChoice(input: unknown, choices: unknown): Reason {
  const names = Array.isArray(choices) ? choices.filter((choice) => choice !== undefined).map(String) : [];
  if (input === undefined) return reason('definitions.requiredChoice', { names });
  return reason('definitions.unknownChoice', {
    found: quote(input, 60),
    advice: suggestName(String(input), names),
  });
}

function toProblems(issues: readonly Issue[], base: Path): ParseProblem[] {
  // A misspelt key also shows up as a missing one; saying it once is enough.
  const misspelt = new Set(issues.flatMap(pathsMeantBy));
  return issues
    .filter(({ input, path }) => input !== undefined || !misspelt.has(path.join()))
    .flatMap((issue) => toProblem(issue, base));
}

/** The path of each key that an unknown key seems to be a misspelling of. */
function pathsMeantBy(issue: Issue): string[] {
  if (issue.code !== 'unrecognized_keys') return [];
  const meant = issue.keys.flatMap((key) => nearestName(key, knownKeysIn(issue)) ?? []);
  return meant.map((key) => [...issue.path, key].join());
}

function toProblem(issue: Issue, base: Path): ParseProblem[] {
  const path = [...base, ...issue.path.map((key) => (typeof key === 'number' ? key : String(key)))];
  switch (issue.code) {
    case 'unrecognized_keys':
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: reason('definitions.unknownKey', {
          key: quote(key),
          advice: suggestName(key, knownKeysIn(issue)),
        }),
      }));
    case 'invalid_key':
      return toProblems(issue.issues, path);
    case 'invalid_type':
      return [{ path, message: reasonIn(issue), expected: issue.expected }];
    case 'invalid_union':
      return issue.errors.length > 0 ? closestChoice(issue, path) : [{ path, message: reasonIn(issue) }];
    default:
      return [{ path, message: reasonIn(issue) }];
  }
}

/** Reports on the choice that has the value's own type: the others are not what the user meant. */
function closestChoice({ errors, input }: z.core.$ZodIssueInvalidUnion, path: Path): ParseProblem[] {
  const isOtherType = (issue: Issue): boolean =>
    issue.path.length === 0 && (issue.code === 'invalid_type' || reasonIn(issue) === CODE_ONLY);
  const meant = errors.find((issues) => !issues.some(isOtherType));
  if (meant) return toProblems(meant, path);
  const types = errors.flat().flatMap((issue) => (issue.code === 'invalid_type' ? [issue.expected] : []));
  return [{ path, message: wrongType(types, input), expected: types[0] }];
}

const CODE_ONLY = reason('definitions.codeOnly');

/** A value that only the library can be given, such as a function. */
export function code<Value>(
  accepts: (value: unknown) => boolean,
  message: ReasonOrText = CODE_ONLY,
): z.ZodType<Value, Value> {
  return z.custom<Value>(accepts, failsWith(message)).meta({ not: {} });
}

export const isFunction = (value: unknown): boolean => typeof value === 'function';
