import { parametersOf } from '../agent/model.ts';
import { invalid } from '../definitions/errors.ts';
import { asText, isObject } from '../definitions/json.ts';
import { isFunction } from '../definitions/parse.ts';
import { isStandardSchema, type JsonSchema } from '../definitions/values.ts';
import type { Tool } from './handles.ts';
import {
  type ConversionSettings,
  checkedBy,
  defineAll,
  type ForeignTool,
  importPeer,
  ownTools,
  type ToolsToConvert,
} from './interop-tools.ts';

type Tools = typeof import('@langchain/core/tools');
type Schemas = typeof import('@langchain/core/utils/json_schema');

const PACKAGE = '@langchain/core';

/** What Ensayo needs of a LangChain tool. */
export interface LangChainTool {
  name: string;
  description: string;
  schema: unknown;
  invoke(input: unknown, config?: { signal?: AbortSignal }): Promise<unknown>;
}

/** Makes tools of LangChain's. Their `invoke` is the real tool. */
export async function fromLangChainTools(
  tools: readonly LangChainTool[],
  settings: ConversionSettings = {},
): Promise<Tool[]> {
  if (!Array.isArray(tools) || !tools.every((tool) => isFunction(tool?.invoke)))
    throw invalid(['tools'], 'Give a list of LangChain tools.');
  const schemas = await importPeer<Schemas>(`${PACKAGE}/utils/json_schema`, PACKAGE);
  return defineAll(
    tools.map((tool) => foreignTool(tool, schemas)),
    settings,
  );
}

function foreignTool(tool: LangChainTool, { toJsonSchema }: Schemas): ForeignTool {
  const { name, description, schema } = tool;
  const standard = isStandardSchema(schema) ? schema['~standard'] : undefined;
  const json = (standard?.jsonSchema?.input({ target: 'draft-07' }) ??
    toJsonSchema(schema as Parameters<typeof toJsonSchema>[0])) as JsonSchema;
  const takesText = wrapsText(json);
  const run: ForeignTool['run'] = (input, { signal }) =>
    tool.invoke(takesText ? { input } : input, { signal });
  if (takesText) return { name, description, input: undefined, run };
  return {
    name,
    description,
    // The tool parses its input itself, so a schema's transforms must not be applied here as well.
    input: standard
      ? checkedBy(json, async (value) => {
          const result = await standard.validate(value);
          return result.issues ? result : { value };
        })
      : json,
    run,
  };
}

/** LangChain gives a tool that takes text the schema `{ input?: string }`. */
function wrapsText({ properties, required }: JsonSchema): boolean {
  return !required && isObject(properties) && asText(properties) === '{"input":{"type":"string"}}';
}

/** Makes LangChain tools, which give their output as text. They take the type that is expected of them. */
export async function toLangChainTools<Made extends object = LangChainTool>(
  tools: ToolsToConvert,
): Promise<Made[]> {
  const { tool: makeTool } = await importPeer<Tools>(`${PACKAGE}/tools`, PACKAGE);
  return ownTools(tools).map((tool) => {
    const { name, description, approval } = tool;
    if (approval)
      throw invalid([name], 'This needs approval, which a LangChain tool cannot ask for. Leave it out.');
    const run = async (input: unknown, config?: { signal?: AbortSignal }): Promise<string> =>
      asText(await tool.run(input, { signal: config?.signal }));
    const made = tool.input
      ? makeTool(run, { name, description, schema: parametersOf(tool) })
      : makeTool(run, { name, description });
    return made as Made;
  });
}
