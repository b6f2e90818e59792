import type { AgentEntry, EngineRow } from '../../../src/definitions/api/entries.ts';
import { wildcard } from '../../../src/definitions/wildcard.ts';

/** The tools that an agent or a flow is given, with those that a connector's name or a `*` stands for. */
export function toolsOf(
  { tools = [], nodes = [] }: Pick<AgentEntry, 'tools' | 'nodes'>,
  agents: readonly AgentEntry[],
  rows: readonly EngineRow[],
): EngineRow[] {
  const names = new Set([...tools, ...nodes.flatMap(({ tool }) => tool ?? [])]);
  const patterns = tools.filter((choice) => choice.includes('*')).map(wildcard);
  const inner = agents.filter(({ name }) => nodes.some(({ agent }) => agent === name));
  // Leaving out the agents already reached ends the walk if two flows name each other.
  const others = agents.filter((agent) => !inner.includes(agent));
  const own = rows.filter(
    ({ tool, connector = '' }) =>
      names.has(tool) || names.has(connector) || patterns.some((each) => each.test(tool)),
  );
  return [...new Set([...own, ...inner.flatMap((agent) => toolsOf(agent, others, rows))])];
}
