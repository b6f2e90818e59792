import type { Path } from '../../definitions/errors.ts';
import { english, type ReasonOrText } from '../../definitions/reason.ts';
import type { Assembly } from '../../project/assemble.ts';
import { misfitsOf } from '../../simulation/plan.ts';
import type { Actor } from '../access/roles.ts';
import { actionNamesOf, type Workspace } from '../workspace/workspace.ts';
import type { Entry } from './entry.ts';
import { simulationsIn } from './references.ts';
import { reaches } from './sharing.ts';

/** A warning for each of the entry's fixed responses that does not fit an output schema which `actor` may read. */
export async function checkFixedResponses(
  entry: Entry,
  assembly: Assembly,
  workspace: Workspace,
  actor: Actor,
): Promise<ReasonOrText[]> {
  const actions = new Map(
    actionNamesOf(entry).map((tool, index) => [entry.source?.actions[index]?.name, tool]),
  );
  function toolAt(path: Path): string | undefined {
    if (entry.kind === 'evaluations') return String(path.at(-1));
    if (entry.kind !== 'connectors') return entry.name;
    // A default stands for many actions. The plan warns of those that an agent has.
    return path[0] === 'actions' ? actions.get(String(path[1])) : undefined;
  }

  const warnings = new Map<string, ReasonOrText>();
  for (const { path, simulation } of simulationsIn(entry)) {
    const provider = workspace.providerOf(toolAt(path) ?? '');
    if (simulation.type !== 'fixed' || !provider || !reaches(provider.entry, actor, 'read')) continue;
    const response = simulation.text ?? simulation.json;
    for (const warning of await misfitsOf(assembly.tool(provider.name), response))
      warnings.set(english(warning), warning);
  }
  return [...warnings.values()];
}
