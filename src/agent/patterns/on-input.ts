/** Patterns on a tool's input: a check's `with`, and a rule's `when`. */
import { DefinitionError } from '../../definitions/errors.ts';
import { type Json, toJson } from '../../definitions/json.ts';
import { madeBy, type Schema } from '../schema.ts';
import { Place } from './place.ts';
import type { Matcher } from './plain-values.ts';
import { matcherOrFault, readPattern } from './read.ts';

/** Undefined stands for a tool that takes text. */
type Input = Schema | undefined;

const read = (pattern: Json, schema: Input) => matcherOrFault(() => readPattern(pattern, Place.of(schema)));

/** Throws a DefinitionError if there are tools, and no input of any of them could match. */
export function checkCanMatch(pattern: Json, schemas: readonly Input[]): void {
  let fault: DefinitionError | undefined;
  for (const schema of schemas) {
    const found = read(pattern, schema);
    if (!(found instanceof DefinitionError)) return;
    // The deepest fault is that of the tool which the pattern came nearest to.
    if (!fault || depthOf(found) > depthOf(fault)) fault = found;
  }
  if (fault) throw fault;
}

const depthOf = ({ problems }: DefinitionError): number => problems[0]?.path.length ?? 0;

/** A pattern that several tools share may be meant for another of them, and then matches nothing here. */
export function inputMatcher(pattern: Json, schema: Input): Matcher {
  const found = read(pattern, schema);
  return found instanceof DefinitionError ? () => false : found;
}

/** The input as the tool would get it, with a Zod schema's defaults and transforms. One that is not valid stays as it is. */
export async function asToolGetsIt(input: Json, schema: Input): Promise<Json> {
  if (!schema?.madeJson) return input;
  return madeBy(schema, input)
    .then(toJson)
    .catch(() => input);
}
