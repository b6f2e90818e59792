import type { AgentEntry, EngineRow } from '../api/types.ts';

/** The tools that an agent or a flow is given, with a connector's actions in place of its name. */
export function toolsOf(
  { tools = [], nodes = [] }: Pick<AgentEntry, 'tools' | 'nodes'>,
  agents: readonly AgentEntry[],
  rows: readonly EngineRow[],
): EngineRow[] {
  const names = new Set([...tools, ...nodes.flatMap(({ tool }) => tool ?? [])]);
  const inner = agents.filter(({ name }) => nodes.some(({ agent }) => agent === name));
  const others = agents.filter((agent) => !inner.includes(agent));
  const own = rows.filter(({ tool, connector = '' }) => names.has(tool) || names.has(connector));
  return [...new Set([...own, ...inner.flatMap((agent) => toolsOf(agent, others, rows))])];
}
