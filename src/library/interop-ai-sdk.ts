import { parametersOf } from '../agent/model.ts';
import { invalid, messageOf } from '../definitions/errors.ts';
import { asText, holdsLongNumber, isObject, toJson, writeJson } from '../definitions/json.ts';
import type { JsonSchema } from '../definitions/values.ts';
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

type AiSdk = typeof import('ai');
type ToModelOutput = NonNullable<import('ai').Tool['toModelOutput']>;

/** Makes tools of an AI SDK tool set. Their `execute` is the real tool. */
export async function fromAiSdkTools<Name extends string>(
  tools: Readonly<Record<Name, { inputSchema: unknown }>>,
  settings: ConversionSettings<NoInfer<Name>> = {},
): Promise<Tool[]> {
  const sdk = await importPeer<AiSdk>('ai');
  const entries = Object.entries(tools as import('ai').ToolSet);
  return defineAll(await Promise.all(entries.map(([name, tool]) => foreignTool(name, tool, sdk))), settings);
}

async function foreignTool(name: string, tool: import('ai').Tool, sdk: AiSdk): Promise<ForeignTool> {
  const execute = tool?.execute?.bind(tool);
  if (!execute) throw invalid([name], 'This has no "execute", so Ensayo cannot call it. Leave it out.');
  const { jsonSchema, validate } = sdk.asSchema(tool.inputSchema);
  const json = (await jsonSchema) as JsonSchema;
  return {
    name,
    description: tool.description,
    // A tool that decides on approval call by call is treated as always needing it.
    approval: Boolean(tool.needsApproval),
    input: validate
      ? checkedBy(
          json,
          async (value) => {
            const result = await validate(value);
            return result.success ? { value: result.value } : { issues: issuesIn(result.error) };
          },
          tool.inputSchema,
        )
      : json,
    async run(input, { signal }) {
      const toolCallId = crypto.randomUUID();
      const output = await lastOf(execute(input, { toolCallId, messages: [], abortSignal: signal }));
      if (!tool.toModelOutput) return output;
      // Version 5 of the SDK, which has no ToolLoopAgent, hands this function the output alone.
      const given = 'ToolLoopAgent' in sdk ? { toolCallId, input, output } : output;
      return shownOf(await tool.toModelOutput(given as Parameters<ToModelOutput>[0]));
    },
  };
}

/** A tool's author may keep part of its result from the model, so only what they chose to show is its output. */
function shownOf(shown: Awaited<ReturnType<ToModelOutput>>): unknown {
  switch (shown.type) {
    case 'text':
    case 'json':
      return shown.value;
    case 'content':
      return shown.value
        .map((part) => (part.type === 'text' ? part.text : `[${part.type}: not shown]`))
        .join('\n');
    case 'execution-denied':
      throw new Error(shown.reason ?? 'The tool denied the call.');
    case 'error-text':
    case 'error-json':
      throw new Error(asText(toJson(shown.value)));
  }
}

function issuesIn(error: Error): { message: string }[] {
  return 'issues' in error && Array.isArray(error.issues) ? error.issues : [{ message: messageOf(error) }];
}

/** A tool that streams preliminary results ends with its real one. */
async function lastOf(output: unknown): Promise<unknown> {
  if (!isObject(output) || !(Symbol.asyncIterator in output)) return output;
  let last: unknown;
  for await (const each of output as AsyncIterable<unknown>) last = each;
  return last;
}

/** Makes an AI SDK tool set. It takes the type that is expected of it, such as that of your own set. */
export async function toAiSdkTools<ToolSet = Record<string, never>>(tools: ToolsToConvert): Promise<ToolSet> {
  const { jsonSchema, tool: makeTool } = await importPeer<AiSdk>('ai');
  const entries = ownTools(tools).map((tool) => [
    tool.name,
    makeTool({
      description: tool.description,
      inputSchema: jsonSchema<Record<string, unknown>>(parametersOf(tool)),
      ...(tool.approval && { needsApproval: true }),
      async execute(input, options) {
        const output = await tool.run(tool.input ? input : input.input, { signal: options?.abortSignal });
        // The SDK writes an output with JSON.stringify, which takes no bigint.
        return holdsLongNumber(output) ? writeJson(output) : output;
      },
    }),
  ]);
  return Object.fromEntries(entries);
}
