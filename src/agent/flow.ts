/** A flow: agents and tools in a fixed order, each fed by those before it. */

import { invalid, reasonOf } from '../definitions/errors.ts';
import { asText, isObject, type Json, mapValues } from '../definitions/json.ts';
import { noSuchName } from '../definitions/names.ts';
import { brokenPlaceholders, fillInput, namesIn } from '../definitions/node-input.ts';
import { isNumeric } from '../definitions/numbers.ts';
import type { Frame } from '../definitions/pending.ts';
import { dataOrText, type ReasonOrText, reason } from '../definitions/reason.ts';
import type { Status } from '../definitions/records.ts';
import { withoutAnswer } from './agent-tool.ts';
import { callTool } from './call-tool.ts';
import { askingAs } from './model-hooks.ts';
import { readInput } from './reply/input.ts';
import { Shape, typeOf } from './shape.ts';
import { executeTraced } from './spans.ts';
import {
  type Executor,
  firstFrame,
  Pause,
  type Resume,
  type Scope,
  type StepOutcome,
  type Tool,
} from './tool.ts';

export type FlowNode = { name: string; input?: Json } & ({ agent: Executor } | { tool: Tool });

/** A tool node keeps its tool's name, so that `withTools` can replace the tool or take it away. */
type Node = { name: string; input: Json } & (
  | { agent: Executor }
  | { toolName: string; tool: Tool | undefined }
);

type NodeEnd =
  { response: Json; raw?: string } | { status: Status; error: ReasonOrText; raw?: string; pause?: Pause };

export function createFlow(given: readonly FlowNode[]): Executor {
  const known = ['input'];
  const nodes = given.map((node, index): Node => {
    const { name, input = `{${known.at(-1)}}` } = node;
    if (known.includes(name))
      throw invalid(['nodes', index, 'name'], reason('agent.duplicateNode', { name }));
    const stray = namesIn(input).find((each) => !known.includes(each));
    if (stray) throw invalid(['nodes', index, 'input'], noSuchName('earlierNode', stray, known));
    known.push(name);
    return 'agent' in node
      ? { name, input, agent: node.agent }
      : { name, input, toolName: node.tool.name, tool: node.tool };
  });
  return flowOf(nodes, distinct(given.flatMap((node) => ('agent' in node ? node.agent.tools : node.tool))));
}

function distinct(tools: Tool[]): Tool[] {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const namesake = tools.find((tool) => byName.get(tool.name) !== tool);
  if (namesake) throw invalid(['nodes'], reason('agent.differentToolsOneName', { tool: namesake.name }));
  return [...byName.values()];
}

function flowOf(nodes: readonly Node[], tools: readonly Tool[]): Executor {
  const agents = nodes.flatMap((node) => ('agent' in node ? node.agent : []));
  return {
    tools,
    model: agents[0]?.model,
    models: agents.flatMap(({ model, models }) => models ?? model ?? []),
    isOutside: agents.some(({ isOutside }) => isOutside),
    makeup: {
      instructions: agents.map(({ makeup }) => makeup?.instructions),
      settings: nodes.map((node) => [
        node.name,
        node.input,
        'agent' in node ? node.agent.makeup?.settings : node.toolName,
      ]),
    },
    withTools(offered) {
      const byName = new Map(offered.map((tool) => [tool.name, tool]));
      const rebuilt = nodes.map((node): Node => {
        if (!('agent' in node)) return { ...node, tool: byName.get(node.toolName) };
        const own = node.agent.tools.flatMap(({ name }) => byName.get(name) ?? []);
        return { ...node, agent: node.agent.withTools(own) };
      });
      return flowOf(rebuilt, offered);
    },
    async execute(start, scope) {
      if ('input' in start) return runNodes(nodes, firstFrame(start), scope);
      const [frame, ...frames] = start.frames;
      if (!frame?.responses || frame.responses.length >= nodes.length) {
        throw invalid(['frames'], reason('agent.otherFlow'));
      }
      return runNodes(nodes, frame, scope, { frames, decision: start.decision });
    },
  };
}

async function runNodes(
  nodes: readonly Node[],
  frame: Frame,
  scope: Scope,
  resume?: Resume,
): Promise<StepOutcome> {
  // A broken placeholder is refused when a flow is saved, but a server may have stored this one before that rule.
  const [broken] = brokenPlaceholders(nodes);
  if (broken) {
    const node = nodes[Number(broken.path[1])] as Node;
    return stoppedAt(node, { status: 'failed', error: broken.message }, frame, scope);
  }
  const responses = [...(frame.responses ?? [])];
  const values = new Map<string, Json>([['input', frame.messages[frame.start]?.content ?? '']]);
  let raw = '';
  for (const [index, node] of nodes.entries()) {
    if (index === responses.length) {
      const isLast = index === nodes.length - 1;
      const resumed = index === frame.responses?.length ? resume : undefined;
      const end = await runNode(node, values, frame, isLast ? scope : withoutAnswer(scope), resumed);
      if (!('response' in end)) return stoppedAt(node, end, { ...frame, responses }, scope);
      responses.push(end.response);
      raw = end.raw ?? asText(end.response);
    }
    values.set(node.name, responses[index] ?? null);
  }
  const output = asText(responses.at(-1) ?? '');
  return {
    status: 'answered',
    output,
    raw,
    history: [...frame.messages, { role: 'assistant', content: output }],
  };
}

function stoppedAt(
  { name }: Node,
  end: Exclude<NodeEnd, { response: Json }>,
  frame: Frame,
  scope: Scope,
): StepOutcome {
  const { pause } = end;
  return {
    status: scope.signal?.aborted ? 'aborted' : end.status,
    output: '',
    raw: end.raw ?? '',
    history: frame.messages,
    error: reason('agent.flowStopped', { node: name, why: end.error }),
    ...(pause && { pause: pause.inside(frame) }),
  };
}

async function runNode(
  node: Node,
  values: ReadonlyMap<string, Json>,
  frame: Frame,
  scope: Scope,
  resume: Resume | undefined,
): Promise<NodeEnd> {
  if (scope.signal?.aborted) return { status: 'aborted', error: reason('agent.stepStopped') };
  let input: Json;
  try {
    input = fillInput(node.input, values);
  } catch (error) {
    return { status: 'failed', error: reasonOf(error) };
  }
  if (!('agent' in node))
    return runTool(node, input, scope, resume && { ...resume, startedId: frame.startedId });

  // An agent that is given the user's message is also given what was said before it.
  const history = namesIn(node.input).includes('input') ? frame.messages.slice(0, frame.start) : [];
  const ofNode = { ...scope, hooks: askingAs(scope.hooks, { node: node.name }) };
  const start = resume ?? { input: asText(input), history };
  const { status, output, raw, error = '', pause } = await executeTraced(node.agent, start, ofNode);
  return status === 'answered' ? { response: output, raw } : { status, error, raw, pause };
}

async function runTool(
  { toolName, tool }: Extract<Node, { toolName: string }>,
  value: Json,
  scope: Scope,
  resume: Parameters<typeof callTool>[3],
): Promise<NodeEnd> {
  if (!tool) return { status: 'failed', error: reason('agent.notOffered', { tool: toolName }) };
  const schema = tool.input?.json;
  const read = schema
    ? readInput({ form: 'json', value: withText(value, Shape.of(schema)) }, schema)
    : { input: asText(value) };
  const call = await callTool(tool, 'input' in read ? read.input : value, withoutAnswer(scope), resume);
  if (call instanceof Pause)
    return {
      status: 'awaiting_approval',
      error: reason('agent.needsApproval', { tool: call.call.tool }),
      pause: call,
    };
  if (!call.ok) return { status: 'failed', error: dataOrText(call.errorData, call.error) };
  scope.emit?.({ type: 'text', text: asText(call.output) });
  return { response: call.output };
}

/** A response that is JSON goes as its text into an argument that takes only text. */
function withText(value: Json, shape: Shape): Json {
  const { types } = shape;
  const fits = types.has(typeOf(value)) || (isNumeric(value) && types.has('number'));
  if (value !== null && types.has('string') && !fits) return asText(value);
  if (Array.isArray(value)) return value.map((item) => withText(item, shape.items));
  return isObject(value) ? mapValues(value, (item, name) => withText(item, shape.property(name))) : value;
}
