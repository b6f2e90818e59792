/** What the conversions to and from other libraries' tools have in common. */
import type * as z from 'zod';
import type { ToolSpec } from '../agent/model.ts';
import type { Tool as EngineTool } from '../agent/tool.ts';
import { EnsayoError, invalid, messageOf } from '../definitions/errors.ts';
import { isObject, mapLongNumbers, own } from '../definitions/json.ts';
import { noSuchName } from '../definitions/names.ts';
import { mayBeRounded } from '../definitions/numbers.ts';
import { isFunction } from '../definitions/parse.ts';
import { isToolReference } from '../definitions/simulation.ts';
import type { functionTool, ToolFunction } from '../definitions/tool.ts';
import { isStandardSchema, type JsonSchema, type StandardSchema } from '../definitions/values.ts';
import { toolFrom } from './define-tool.ts';
import type { Tool } from './handles.ts';
import type { LentTool } from './outside-agent.ts';

/** Ensayo's settings for converted tools, by tool name. */
export type ConversionSettings<Name extends string = string> = Partial<
  Record<Name, Omit<z.input<typeof functionTool>, 'name' | 'type' | 'input' | 'run'>>
>;

/** What `respond` is handed, or tools made by `defineTool`. */
export type ToolsToConvert = Readonly<Record<string, Tool | LentTool>> | readonly (Tool | LentTool)[];

export interface ForeignTool {
  name: string;
  description: string | undefined;
  input: JsonSchema | StandardSchema | undefined;
  approval?: boolean;
  run: ToolFunction;
}

/** The name is a variable, so that the package is neither bundled nor needed by those who never convert. */
export async function importPeer<Module>(specifier: string, packageName = specifier): Promise<Module> {
  return import(specifier).catch((error: unknown) => {
    throw new EnsayoError(
      'cannot_import',
      `This conversion needs "${packageName}". Run "npm install ${packageName}". (${messageOf(error)})`,
    );
  });
}

export function defineAll(tools: readonly ForeignTool[], settings: ConversionSettings): Tool[] {
  const names = tools.map(({ name }) => name);
  // A misspelt name would leave the real tool without its simulated version.
  const stray = Object.keys(settings).find((name) => !names.includes(name));
  if (stray !== undefined) throw invalid([stray], noSuchName('tool', stray, names));
  // Their schemas may come from an MCP server, with keywords of its own.
  return tools.map((tool) => toolFrom({ ...tool, ...own(settings, tool.name) }));
}

/**
 * A schema that shows `json` to models, and leaves the checking to the library that it comes from. Where that
 * library transforms the input, `original` is its schema.
 */
export function checkedBy(
  json: Record<string, unknown>,
  validate: StandardSchema['~standard']['validate'],
  original?: unknown,
): StandardSchema {
  const output = isStandardSchema(original) ? original['~standard'].jsonSchema?.output : undefined;
  return { '~standard': { jsonSchema: { input: () => json, output }, validate } };
}

export type OwnTool = ToolSpec & Pick<Tool, 'run'> & { approval: boolean };

/** The other library writes a schema with JSON.stringify, which takes no bigint. */
const plainSchema = (schema: JsonSchema | undefined): JsonSchema | undefined =>
  mapLongNumbers(schema, Number) as JsonSchema | undefined;

/** The other library has read the arguments with JSON.parse, so a long id may have become another. */
function unrounded(input: unknown): unknown {
  if (mayBeRounded(input))
    throw new EnsayoError(
      'call_failed',
      `The number ${input} has too many digits to arrive whole, so the call was not made. Write it as text, in quotes.`,
    );
  if (Array.isArray(input) || isObject(input)) Object.values(input).forEach(unrounded);
  return input;
}

export function ownTools(tools: ToolsToConvert): OwnTool[] {
  return Object.entries(tools).map(([key, tool]: [string, Tool | LentTool]) => {
    if (!isObject(tool) || !isFunction(tool.run))
      throw invalid(['tools', key], 'Give the tools that "respond" is handed, or tools made by defineTool.');
    const { name, description } = tool;
    const run: Tool['run'] = async (input, options) => tool.run(unrounded(input), options);
    if (!isToolReference(tool))
      return { name, description, run, input: plainSchema((tool as LentTool).input), approval: false };
    const { input, approval = false } = tool as unknown as EngineTool;
    return { name, description, run, input: plainSchema(input?.json), approval };
  });
}
