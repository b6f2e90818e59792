/**
 * Checks for a tool or an agent that is being written: in a file, in code, or by a save. They are not part of the
 * schemas, because a definition that a server has already stored must still open.
 */
import { DefinitionError, type Problem } from './errors.ts';
import type { Json } from './json.ts';
import { brokenPlaceholders } from './node-input.ts';
import { unknownKeywords } from './schema-keywords.ts';

const SCHEMAS = ['input', 'output', 'outputSchema'] as const;

type Written = { [Key in (typeof SCHEMAS)[number]]?: unknown } & { nodes?: { name: string; input?: Json }[] };

export function checkWritten(definition: object): void {
  const written: Written = definition;
  const problems: Problem[] = [
    ...SCHEMAS.flatMap((key) => unknownKeywords(written[key], [key])),
    ...brokenPlaceholders(written.nodes ?? []),
  ];
  if (problems.length > 0) throw new DefinitionError(problems);
}
