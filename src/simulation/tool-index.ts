import type { Tool } from '../agent/tool.ts';
import { invalid } from '../definitions/errors.ts';
import { reason } from '../definitions/reason.ts';
import { everyTool } from './links.ts';

/** Every tool that a rehearsal's settings may name. In code, agents may give one name to different tools. */
export class ToolIndex {
  readonly #byName = new Map<string, Tool[]>();

  readonly #byWrapped = new Map<Tool['wraps'], Tool[]>();

  constructor(tools: Iterable<Tool>) {
    for (const tool of everyTool(tools)) {
      this.#byName.set(tool.name, [...this.named(tool.name), tool]);
      this.#byWrapped.set(tool.wraps, [...(this.#byWrapped.get(tool.wraps) ?? []), tool]);
    }
  }

  readonly entriesFor = ({ execute }: Pick<Tool, 'execute'>): readonly Tool[] =>
    this.#byWrapped.get(execute) ?? [];

  get names(): string[] {
    return [...this.#byName.keys()];
  }

  named(name: string): readonly Tool[] {
    return this.#byName.get(name) ?? [];
  }

  readonly find = (name: string): Tool | undefined => {
    const [tool, other] = this.named(name);
    if (other) throw invalid([], reason('simulation.ambiguousTarget', { tool: name }));
    return tool;
  };
}
