/** What a save refuses, although an entry that was stored with it still opens. */

import { Shape } from '../../agent/shape.ts';
import type { Tool } from '../../agent/tool.ts';
import { invalid, within } from '../../definitions/errors.ts';
import { isObject, type Json, own } from '../../definitions/json.ts';
import { isUnfilled, namesIn } from '../../definitions/node-input.ts';
import { reason } from '../../definitions/reason.ts';
import { checkWritten } from '../../definitions/written.ts';
import type { Assembly } from '../../project/assemble.ts';
import { checkRules } from '../../simulation/rules.ts';
import type { Actor } from '../access/roles.ts';
import { actionNamesOf } from '../workspace/workspace.ts';
import { definitionOf, type Entry } from './entry.ts';

export function checkAsWritten(entry: Entry, assembly: Assembly, actor: Actor): void {
  const { kind, name } = entry;
  if (kind === 'tools' || kind === 'agents') checkWritten(definitionOf({ ...entry, kind }));
  // Only the app's canvas leaves a node unconnected by accident. The operator's flows are written by hand.
  if (kind === 'agents' && actor.id !== null) refuseUnfedNodes({ ...entry, kind }, assembly);
  // A subscriber cannot change the publisher's rules.
  const actions = kind === 'connectors' && entry.subscription === undefined ? actionNamesOf(entry) : [];
  const tools = (kind === 'tools' || kind === 'builtins' ? [name] : actions).map((each) =>
    assembly.tool(each),
  );
  for (const [simulation, tool] of new Map(tools.map((each) => [each.simulation, each])))
    if (simulation?.type === 'rules')
      within(assembly.simulationPath(tool.name), () => checkRules(simulation, tool));
}

function refuseUnfedNodes(entry: Entry<'agents'>, assembly: Assembly): void {
  const definition = definitionOf(entry);
  if (definition.type !== 'flow') return;
  const index = definition.nodes.findIndex(({ input, tool, fixedInput }) => {
    if (input === undefined || fixedInput || namesIn(input).length > 0) return false;
    return lacksInput(input, tool === undefined ? undefined : assembly.tool(tool));
  });
  if (index === -1) return;
  throw invalid(['nodes', index], reason('entries.unfedNode'));
}

function lacksInput(input: Json, tool: Tool | undefined): boolean {
  if (!tool?.input || !isObject(input)) return isUnfilled(input ?? '');
  const { required, propertyNames, isOpen } = Shape.of(tool.input.json);
  // No arguments at all are an ordinary way to call a tool that has none, or that only reads.
  const mayBeBare = tool.readOnly || (propertyNames.length === 0 && !isOpen);
  const isBare = Object.keys(input).length === 0;
  return (isBare ? !mayBeBare : isUnfilled(input)) || required.some((name) => own(input, name) === undefined);
}
