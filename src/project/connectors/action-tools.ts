/** The tools of a project's connectors, under names that nothing else has. */
import type { Tool } from '../../agent/tool.ts';
import { invalid, type Path, within } from '../../definitions/errors.ts';
import { reason } from '../../definitions/reason.ts';
import type { Origin } from '../origin.ts';
import { type Connector, simulatedBy, type Targets, toolsOf } from './connector.ts';

/** `otherTools` are the names of the project's own and built-in tools. */
export function actionTools(
  connectors: readonly Connector[],
  otherTools: Iterable<string>,
  origin: Origin,
): Tool[] {
  const taken = new Set(otherTools);
  const connectorNames = new Set(connectors.map(({ name }) => name));
  const targetsOf = (other: unknown): Targets | undefined =>
    connectors.find(({ name }) => name === other)?.toolNames;

  function checkedToolsOf(connector: Connector): Tool[] {
    const tools = toolsOf(connector, targetsOf, origin);
    const clash = taken.has(connector.name)
      ? connector
      : tools.find(({ name }) => taken.has(name) || connectorNames.has(name));
    if (clash) {
      throw invalid([], reason('projects.actionNameTaken', { name: clash.name }));
    }
    for (const { name } of tools) taken.add(name);
    return tools;
  }

  return connectors.flatMap((each) => within(['connectors', each.name], () => checkedToolsOf(each)));
}

/** Where the simulated version of `tool` is set, if that is an action. */
export function simulationPath(connectors: readonly Connector[], tool: string): Path | undefined {
  for (const { name, definition, actions, toolNames } of connectors) {
    const action = actions.find((each) => toolNames.get(each.name) === tool);
    if (!action) continue;
    const isOwn = simulatedBy(definition, action) === 'own';
    return ['connectors', name, ...(isOwn ? ['actions', action.name, 'simulation'] : ['defaultSimulation'])];
  }
  return undefined;
}
