import * as z from 'zod';
import type { Tool as EngineTool } from '../agent/tool.ts';
import type { BuiltinName } from '../definitions/builtins.ts';
import { invalid } from '../definitions/errors.ts';
import { own } from '../definitions/json.ts';
import { noSuchName } from '../definitions/names.ts';
import { isToolReference } from '../definitions/simulation.ts';
import { builtinTools } from '../integrations/builtins.ts';
import { builtinTool } from '../project/build-tool.ts';
import { codeOrigin } from '../project/origin.ts';
import { isAgent, isCopiedTool, type Tool } from './handles.ts';

/** A tool made by `defineTool` or `builtinTool`, or the name of a built-in one that needs no settings. */
export type ToolChoice = Tool | BuiltinName;

export const toolList = z.array(z.unknown());

/** One of each, so that agents which name the same built-in tool share it. */
const builtins = new Map<string, EngineTool>();

export function resolveTools(choices: unknown[]): EngineTool[] {
  return choices.map((choice, index) => {
    const path = ['tools', index];
    if (isToolReference(choice)) {
      if (!isCopiedTool(choice)) return choice as EngineTool;
      throw invalid(
        path,
        `This is a copy of "${choice.name}". To change a tool, make another with defineTool.`,
      );
    }
    if (isAgent(choice))
      throw invalid(path, 'Give this agent a name first: defineTool({ name, description, agent }).');
    if (typeof choice !== 'string')
      throw invalid(path, 'Give a tool made by defineTool, or the name of a built-in.');
    if (!own(builtinTools, choice))
      throw invalid(path, noSuchName('builtin', choice, Object.keys(builtinTools)));
    const tool = builtins.get(choice) ?? builtinTool(choice as BuiltinName, {}, codeOrigin());
    builtins.set(choice, tool);
    return tool;
  });
}
