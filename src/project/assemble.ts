/** Turns a project's definitions into live objects. Every name is checked here, before anything runs. */
import type { Model } from '../agent/model.ts';
import type { Executor, Tool } from '../agent/tool.ts';
import type { AgentBehaviour } from '../definitions/agent.ts';
import { invalid, type Path, under, within } from '../definitions/errors.ts';
import { mapValues, own } from '../definitions/json.ts';
import type { ProjectDefinition } from '../definitions/project.ts';
import { unknownName } from '../definitions/text.ts';
import type { BuiltinName, ToolDefinition } from '../definitions/tool.ts';
import { builtinTools } from '../integrations/builtins.ts';
import { findBadLink, ownLinks } from '../simulation/links.ts';
import { buildAgent } from './build-agent.ts';
import { buildModel } from './build-model.ts';
import { agentTool, apiTool, builtinTool } from './build-tool.ts';
import { importedTool, toolImportedLater, waitsForFirstCall } from './module-tool.ts';
import type { Origin } from './origin.ts';

/** What may be changed about an agent for one command. */
export type AgentChanges = Partial<AgentBehaviour> & { model?: Model };

export class Assembly {
  readonly models: Record<string, Model>;
  readonly #definition: ProjectDefinition;
  readonly #origin: Origin;
  readonly #tools = new Map<string, Tool>();
  readonly #agents = new Map<string, Executor>();
  /** The agents that are being built, outermost first. */
  readonly #trail: string[] = [];

  static async of(definition: ProjectDefinition, origin: Origin): Promise<Assembly> {
    const assembly = new Assembly(definition, origin);
    await assembly.#buildAll();
    return assembly;
  }

  private constructor(definition: ProjectDefinition, origin: Origin) {
    this.#definition = definition;
    this.#origin = origin;
    this.models = mapValues(definition.models, (model) => buildModel(model, origin));
  }

  /** The project's own tools in the order written, then the built-in ones. */
  get toolNames(): string[] {
    return [...new Set([...Object.keys(this.#definition.tools), ...Object.keys(builtinTools)])];
  }

  get tools(): Tool[] {
    return this.toolNames.map((name) => this.tool(name));
  }

  /** `from` is the place that names it, for the error if there is none. */
  tool(name: string, from: Path = []): Tool {
    const tool = this.#tools.get(name) ?? this.#buildTool(name, from);
    this.#tools.set(name, tool);
    return tool;
  }

  agent(name: string, from: Path = []): Executor {
    const agent = this.#agents.get(name) ?? this.changedAgent(name, {}, from);
    this.#agents.set(name, agent);
    return agent;
  }

  changedAgent(name: string, changes: AgentChanges, from: Path = []): Executor {
    const definition = own(this.#definition.agents, name);
    if (!definition) throw invalid(from, unknownName('agent', name, Object.keys(this.#definition.agents)));
    if (this.#trail.includes(name)) {
      const cycle = [...this.#trail.slice(this.#trail.indexOf(name)), name].join(' → ');
      throw invalid(from, `These agents call each other in a cycle: ${cycle}. Remove one of the tools.`);
    }
    const path = ['agents', name];
    const model = changes.model ?? own(this.models, definition.model);
    if (!model)
      throw invalid([...path, 'model'], unknownName('model', definition.model, Object.keys(this.models)));
    this.#trail.push(name);
    const tools = definition.tools.map((tool, index) => this.tool(tool, [...path, 'tools', index]));
    this.#trail.pop();
    return within(path, () => buildAgent({ ...definition, ...changes }, model, tools, this.#origin));
  }

  async #buildAll(): Promise<void> {
    const { tools, builtins, agents } = this.#definition;
    for (const [name, definition] of Object.entries(tools)) {
      if (Object.hasOwn(builtins, name)) {
        throw invalid(
          ['builtins', name],
          `Your own tool "${name}" replaces this one. Move these settings to it.`,
        );
      }
      if (definition.type !== 'module' || waitsForFirstCall(definition.path, Object.values(tools))) continue;
      const tool = await importedTool(name, definition, this.#origin).catch((error: unknown) => {
        throw under(['tools', name], error);
      });
      this.#tools.set(name, tool);
    }
    for (const name of Object.keys(agents)) this.agent(name);
    const find = (name: string): Tool | undefined => this.#tools.get(name);
    const bad = findBadLink(this.tools, ownLinks(find));
    if (bad)
      throw invalid([own(tools, bad.tool) ? 'tools' : 'builtins', bad.tool, 'simulation'], bad.message);
  }

  #buildTool(name: string, from: Path): Tool {
    const definition = own(this.#definition.tools, name);
    if (definition) return this.#buildOwnTool(name, definition);
    if (own(builtinTools, name)) {
      const settings = this.#definition.builtins[name as BuiltinName] ?? {};
      return within(['builtins', name], () => builtinTool(name as BuiltinName, settings, this.#origin));
    }
    if (!own(this.#definition.agents, name)) throw invalid(from, unknownName('tool', name, this.toolNames));
    throw invalid(from, `"${name}" is an agent. To call it, add a tool: { type: agent, agent: ${name} }.`);
  }

  #buildOwnTool(name: string, definition: ToolDefinition): Tool {
    const path = ['tools', name];
    switch (definition.type) {
      case 'http':
        return within(path, () => apiTool(name, definition, this.#origin));
      case 'module':
        return within(path, () => toolImportedLater(name, definition, this.#origin));
      case 'agent': {
        const agent = this.agent(definition.agent, [...path, 'agent']);
        return within(path, () => agentTool(name, definition, agent, this.#origin));
      }
    }
  }
}
