/** Small schemas that several definitions share. */
import * as z from 'zod';
import { isObject, type Json, type JsonObject, nestsDeeperThan } from './json.ts';
import { limits } from './limits.ts';
import { marked } from './marks.ts';
import { code, failsWith, issueOf, settings } from './parse.ts';
import { type Reason, reason } from './reason.ts';

export const name = z.string().min(1);

/** Text that the server stores, and never shows again. */
export const secret = marked(z.string(), { secret: true });

/** A name that the server keeps, and that may stand in an address. */
export const label = z
  .string()
  .regex(/^(?!\.+$|\s)[^\p{Cc}\p{Cs}]{1,200}(?<!\s)$/u, failsWith(reason('definitions.label')));

export const toolName = z
  .string()
  .regex(/^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/, failsWith(reason('definitions.identifier', { most: 64 })));

export const milliseconds = z.int().min(0).max(limits.waitMs);

/** JSON would carry Infinity and NaN as null. */
function refuseNonFinite(value: unknown, context: z.RefinementCtx, path: (string | number)[] = []): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    context.addIssue(issueOf(reason('definitions.notFinite', { number: String(value) }), path));
  const inner = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : [];
  for (const [key, item] of inner) refuseNonFinite(item, context, [...path, key]);
}

export const json = z
  .unknown()
  .refine((value) => value !== undefined, failsWith(reason('definitions.required')))
  .refine((value) => !nestsDeeperThan(value, limits.nesting), {
    ...failsWith(reason('definitions.tooDeep', { levels: limits.nesting })),
    abort: true,
  })
  .superRefine(refuseNonFinite) as z.ZodType<Json, unknown>;

export type JsonSchema = JsonObject;

/** A schema from Zod, or from another library that follows Standard Schema. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly types?: { readonly output: Output } | undefined;
    readonly jsonSchema?: {
      input(options: ConversionOptions): Record<string, unknown>;
      output?(options: ConversionOptions): Record<string, unknown>;
    };
    validate(value: unknown): StandardResult<Output> | Promise<StandardResult<Output>>;
  };
}

interface ConversionOptions {
  target: 'draft-07';
  libraryOptions?: Record<string, unknown>;
}

export type StandardResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };

interface StandardIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

export const isStandardSchema = (value: unknown): value is StandardSchema =>
  (isObject(value) || typeof value === 'function') && '~standard' in value;

export const schema = z.union([
  code<StandardSchema>(isStandardSchema),
  z.record(z.string(), z.unknown()) as z.ZodType<JsonSchema, Record<string, unknown>>,
]);

export const moduleExport = {
  path: name.describe('A JavaScript module.'),
  export: name.default('default').describe('The name of its export.'),
};

const nativeCall = settings({
  id: z.string(),
  tool: z.string(),
  /** JSON text, as the model wrote it. */
  input: z.string(),
  /** Opaque data that the provider wants back. */
  providerData: json.optional(),
});

export const message = z.discriminatedUnion('role', [
  settings({ role: z.literal('system'), content: z.string() }),
  settings({ role: z.literal('user'), content: z.string() }),
  settings({
    role: z.literal('assistant'),
    content: z.string(),
    calls: z.array(nativeCall).optional(),
    providerData: json.optional(),
  }),
  settings({ role: z.literal('tool'), content: z.string(), callId: z.string().optional() }),
]);

export type NativeCall = z.output<typeof nativeCall>;
/** One message of a conversation, in a form that does not depend on the protocol. */
export type Message = z.output<typeof message>;

/** Unicode mode refuses escapes that people write, such as `\-`, so it is used only where it is needed. */
export const toRegex = (source: string, flags = ''): RegExp =>
  new RegExp(source, /\\[pPu]\{/.test(source) ? `${flags}u` : flags);

/** The usual causes, by the words that JavaScript puts at the end of its message. */
const REGEX_CAUSES: Record<string, Reason> = {
  'Unterminated group': reason('definitions.regexOpenGroup'),
  "Unmatched ')'": reason('definitions.regexStrayBracket'),
  'Unterminated character class': reason('definitions.regexOpenClass'),
  'Nothing to repeat': reason('definitions.regexNothingToRepeat'),
  'Invalid group': reason('definitions.regexBadGroup'),
  'Range out of order in character class': reason('definitions.regexBadRange'),
  '\\ at end of pattern': reason('definitions.regexEndsInBackslash'),
};

/** Says why `source` is not a regular expression, if it is not. */
export function regexFault(source: string): Reason | undefined {
  try {
    toRegex(source);
    return undefined;
  } catch (error) {
    const given = (error as SyntaxError).message.split(': ').at(-1) ?? '';
    const cause = REGEX_CAUSES[given] ?? given;
    return reason('definitions.badRegex', { regex: `/${source}/`, cause });
  }
}
