/** Turns what a user wrote into a typed definition, or into problems that name the cause and the fix. */
import * as z from 'zod';
import { DefinitionError, type Path, type Problem } from './errors.ts';
import { fitNumbers } from './fit-numbers.ts';
import { isObject } from './json.ts';
import { english, type ReasonOrText } from './reason.ts';
import { quote, suggest } from './text.ts';

type Issue = z.core.$ZodIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of settings (key: value)',
  record: 'a set of names (name: value)',
};

/** An object in which an unknown key is an error. The message has one line for each such key. */
export function settings<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  const describe = (key: string): string => `Unknown key ${quote(key)}. ${suggest(key, Object.keys(shape))}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(describe).join('\n') : undefined),
  });
}

/** A problem, with the type that was wanted when the value had another. */
export interface ParseProblem extends Problem {
  expected?: string;
}

export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, { reportInput: true, error: wording });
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

/** Zod takes only text as a message, but it keeps an issue's `params`. */
function explain(issue: object, said: ReasonOrText): string {
  Object.assign(issue, { params: { reason: said } });
  return english(said);
}

const reasonIn = (issue: Issue): ReasonOrText => ('params' in issue && issue.params?.reason) || issue.message;

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return wrongType([issue.expected], issue.input);
    case 'invalid_value':
      return notAChoice(issue.input, issue.values);
    case 'invalid_union': {
      if (!issue.discriminator || !isObject(issue.input)) return undefined;
      return notAChoice(issue.input[issue.discriminator], 'options' in issue ? issue.options : []);
    }
    case 'too_small':
      if (issue.origin === 'array' || issue.origin === 'string') return 'This cannot be empty.';
      return `This must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return `This must be at most ${issue.maximum}.`;
    default:
      return undefined;
  }
}

function wrongType(expected: string[], input: unknown): string {
  const wanted = expected.map((type) => TYPE_NAMES[type] ?? type).join(' or ');
  if (input === undefined) return `This is required. Give ${wanted}.`;
  if (input === null) return `This is empty. Give ${wanted}, or remove it.`;
  return `Expected ${wanted}, but found ${typeof input === 'function' ? 'a function' : quote(input, 60)}.`;
}

function notAChoice(input: unknown, choices: unknown): string {
  const names = Array.isArray(choices) ? choices.filter((choice) => choice !== undefined).map(String) : [];
  if (input === undefined) return `This is required. Choose one of: ${names.join(', ')}.`;
  return `${quote(input, 60)} is not known here. ${suggest(String(input), names)}`;
}

function toProblems(issues: readonly Issue[], base: Path): ParseProblem[] {
  const misspelt = issues.flatMap((issue) => (issue.code === 'unrecognized_keys' ? [issue] : []));
  // A misspelt key also shows up as a missing one; saying it once is enough.
  const isEcho = ({ input, path }: Issue): boolean =>
    input === undefined &&
    misspelt.some(
      (issue) =>
        issue.path.join() === path.slice(0, -1).join() &&
        issue.message.includes(`mean "${String(path.at(-1))}"`),
    );
  return issues.filter((issue) => !isEcho(issue)).flatMap((issue) => toProblem(issue, base));
}

function toProblem(issue: Issue, base: Path): ParseProblem[] {
  const path = [...base, ...issue.path.map((key) => (typeof key === 'number' ? key : String(key)))];
  switch (issue.code) {
    case 'unrecognized_keys': {
      const messages = issue.message.split('\n');
      return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? '' }));
    }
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
    issue.path.length === 0 && (issue.code === 'invalid_type' || issue.message === CODE_ONLY);
  const meant = errors.find((issues) => !issues.some(isOtherType));
  if (meant) return toProblems(meant, path);
  const types = errors.flat().flatMap((issue) => (issue.code === 'invalid_type' ? [issue.expected] : []));
  return [{ path, message: wrongType(types, input), expected: types[0] }];
}

const CODE_ONLY = 'This must be given in code.';

/** A value that only the library can be given, such as a function. */
export function code<Value>(
  accepts: (value: unknown) => boolean,
  message = CODE_ONLY,
): z.ZodType<Value, Value> {
  return z.custom<Value>(accepts, message).meta({ not: {} });
}

export const isFunction = (value: unknown): boolean => typeof value === 'function';
