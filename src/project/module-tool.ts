/** A tool whose code is an export of the user's module: a function, or a whole tool. */
import { normalize } from 'node:path';
import type { Schema } from '../agent/schema.ts';
import type { Tool } from '../agent/tool.ts';
import { EnsayoError, invalid, reasonOf, within } from '../definitions/errors.ts';
import { isObject } from '../definitions/json.ts';
import { parse } from '../definitions/parse.ts';
import { reason } from '../definitions/reason.ts';
import { isToolReference } from '../definitions/simulation.ts';
import {
  functionTool as functionToolSchema,
  type ModuleToolDefinition,
  type ToolDefinition,
  type ToolFunction,
} from '../definitions/tool.ts';
import { checkWritten } from '../definitions/written.ts';
import { buildTool, functionTool, type Implementation, runsFunction } from './build-tool.ts';
import { exportLoader, type Origin } from './origin.ts';

const isSimulated = ({ simulation }: ToolDefinition): boolean =>
  typeof simulation === 'function' || (simulation !== undefined && simulation.type !== 'none');

/** A module is not imported until it is really called, if each of its tools has a description and a simulated version. */
export const waitsForFirstCall = (path: string, entries: ToolDefinition[]): boolean =>
  entries.every(
    (entry) =>
      entry.type !== 'module' ||
      normalize(entry.path) !== normalize(path) ||
      (entry.description !== undefined && isSimulated(entry)),
  );

function implementationOf(
  exported: unknown,
  name: string,
  input: Schema | undefined,
  origin: Origin,
): Implementation {
  if (typeof exported === 'function') return runsFunction(exported as ToolFunction, input);
  if (isToolReference(exported)) return exported as Tool;
  if (isObject(exported) && typeof exported.run === 'function') {
    return functionTool(name, parse(functionToolSchema, { name, ...exported }), origin);
  }
  throw invalid(['export'], reason('projects.exportNotATool'));
}

export async function importedTool(
  name: string,
  definition: ModuleToolDefinition,
  origin: Origin,
): Promise<Tool> {
  const exported = await exportLoader(definition, origin)().catch((error: unknown) => {
    throw invalid(['export'], reasonOf(error));
  });
  if (isObject(exported) && !isToolReference(exported)) within(['export'], () => checkWritten(exported));
  return buildTool(name, definition, origin, (input) => implementationOf(exported, name, input, origin));
}

export function toolImportedLater(name: string, definition: ModuleToolDefinition, origin: Origin): Tool {
  const loadExport = exportLoader(definition, origin);
  return buildTool(name, definition, origin, (input) => ({
    async execute(value, context) {
      const implementation = implementationOf(await loadExport(), name, input, origin);
      const unseen = (['approval', 'input'] as const).find(
        (key) => implementation[key] && definition[key] === undefined,
      );
      if (!unseen) return implementation.execute(value, context);
      throw new EnsayoError(
        'invalid_definition',
        reason('projects.exportHasSetting', { setting: unseen, tool: name }),
      );
    },
  }));
}
