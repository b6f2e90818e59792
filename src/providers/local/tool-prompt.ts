/** What a local model is told about native calling, beyond what its chat template says. */
import { type Json, parseJson, spacedJson, writeJson } from '../../definitions/json.ts';

/** For a template with no place for tools. Small models are trained on prompts of this shape, and do far worse on others. */
export const explainTools = (tools: Json[]): string =>
  `You are an expert in using functions. You are given a question and the functions that are possible. Depending on the question, make one or more function calls to achieve its purpose.
If none of the functions can be used, point this out and refuse to answer: the query cannot be answered with the provided tools. If the question lacks a parameter that the function requires, point that out too.

You can use the following tools:
<tools>${spacedJson(tools)}</tools>

Calls must keep strictly to the format below, with the right type for each parameter and no other text. If no function can be used, refuse.
<tool_call>[
{"name": "function_name", "arguments": {"parameter": "value"}},
... (further calls if they are needed)
]</tool_call>`;

/** Calls as `explainTools` asks for them. */
export const callsAsList = (calls: Json[]): string => `<tool_call>${spacedJson(calls)}</tool_call>`;

/** Calls as most templates ask for them. */
export const callsOneByOne = (calls: Json[]): string =>
  calls.map((call) => `<tool_call>\n${spacedJson(call)}\n</tool_call>`).join('\n');

/** A result for a model that knows no turn of a tool's. It is JSON on one line, so it cannot pass for the user's words. */
export const resultAsText = (tool: string, output: string): string =>
  `The function ${tool} returned: ${isOneLineOfJson(output) ? output : writeJson(output)}`;

const isOneLineOfJson = (text: string): boolean => !text.includes('\n') && parseJson(text) !== undefined;

/** Without it, a model that was told to write nothing but calls goes on calling. */
export const AFTER_RESULTS =
  'If that is all that my request needs, tell me the outcome in a plain sentence. If I asked for more, go on.';
