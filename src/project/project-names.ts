/** The names that a project defines, and the check that each of its references leads to one. */
import { invalid } from '../definitions/errors.ts';
import { markedIn } from '../definitions/marks.ts';
import { type ProjectDefinition, project } from '../definitions/project.ts';
import { reason } from '../definitions/reason.ts';
import { isLost, referencesIn } from '../definitions/references.ts';
import { type Defined, Resolver } from '../definitions/resolver.ts';
import { BUILTIN_NAMES } from './build-tool.ts';
import type { Connector } from './connectors/connector.ts';

/** Its tools are the project's own in the order written, then its connectors' actions, then the built-in ones. */
export function resolverOf(
  definition: ProjectDefinition,
  connectors: readonly Connector[],
): Resolver<Defined> {
  const sections = ['models', 'agents', 'tools', 'connectors'] as const;
  const defined = sections.flatMap((kind) => Object.keys(definition[kind]).map((name) => ({ kind, name })));
  const builtins = BUILTIN_NAMES.filter((name) => !Object.hasOwn(definition.tools, name));
  const actions = new Map(connectors.map(({ name, toolNames }) => [name, [...toolNames.values()]]));
  return new Resolver<Defined>(
    [...defined, ...builtins.map((name) => ({ kind: 'builtins', name }))],
    ({ name }) => actions.get(name) ?? [],
  );
}

export function checkReferences(definition: ProjectDefinition, resolver: Resolver<Defined>): void {
  for (const { mark, value, path } of markedIn(project, definition)) {
    if (mark.reference !== 'use' || !isLost(value)) continue;
    const tool = value.lost;
    throw invalid(
      path,
      value.chooseIn ? reason('projects.toolReplaced', { tool }) : resolver.noSuchTool(tool),
    );
  }
  for (const reference of referencesIn(project, definition)) {
    // A missing target is only a warning, and a file is checked where it is opened.
    if (reference.role === 'target' || reference.role === 'files') continue;
    // An override may be for a tool inside a module's agent, which only the rehearsal knows of.
    if (!reference.isKey) resolver.resolve(reference);
  }
}
