/** A flow as a graph. A connection is a `{name}` in a node's input, and the nodes run in the order of their list. */
import { isObject, type Json, mapValues } from '../../../src/definitions/json.ts';
import { namesIn, PLACEHOLDER } from '../../../src/definitions/node-input.ts';
import type { FlowNode } from '../api/types.ts';

export const INPUT = 'input';

export type Wired = FlowNode & { input: Json };

/** A node with no input of its own is fed by the one before it. */
export const wired = (nodes: readonly FlowNode[]): Wired[] =>
  nodes.map((node, index) => ({ ...node, input: node.input ?? `{${nodes[index - 1]?.name ?? INPUT}}` }));

export const sourcesOf = ({ input }: Wired): string[] => [...new Set(namesIn(input))];

/** As near to the given order as lets each node run after those that feed it. Undefined if they form a circle. */
export function inOrder(nodes: readonly Wired[]): Wired[] | undefined {
  const waiting = [...nodes];
  const ordered: Wired[] = [];
  while (waiting.length > 0) {
    const index = waiting.findIndex((node) => !waiting.some(({ name }) => sourcesOf(node).includes(name)));
    if (index === -1) return undefined;
    ordered.push(...waiting.splice(index, 1));
  }
  return ordered;
}

/** A tool's first empty argument takes it. */
function withSource(input: Json, source: string): Json {
  if (!isObject(input)) return [input, `{${source}}`].filter(Boolean).join('\n');
  const keys = Object.keys(input);
  const key =
    keys.find((each) => input[each] === '') ?? keys.findLast((each) => typeof input[each] === 'string');
  return key === undefined ? `{${source}}` : { ...input, [key]: withSource(input[key] ?? '', source) };
}

function withoutSource(input: Json, source: string): Json {
  if (Array.isArray(input)) return input.map((item) => withoutSource(item, source));
  if (isObject(input)) return mapValues(input, (item) => withoutSource(item, source));
  if (typeof input !== 'string' || !namesIn(input).includes(source)) return input;
  return input.replace(PLACEHOLDER, (written) => (namesIn(written).includes(source) ? '' : written)).trim();
}

export const connect = (nodes: readonly Wired[], source: string, target: string): Wired[] | undefined =>
  inOrder(
    nodes.map((node) =>
      node.name === target && !sourcesOf(node).includes(source)
        ? { ...node, input: withSource(node.input, source) }
        : node,
    ),
  );

export const disconnect = (nodes: readonly Wired[], source: string, target: string): Wired[] =>
  nodes.map((node) => (node.name === target ? { ...node, input: withoutSource(node.input, source) } : node));

export const remove = (nodes: readonly Wired[], name: string): Wired[] =>
  nodes
    .filter((node) => node.name !== name)
    .map((node) => ({ ...node, input: withoutSource(node.input, name) }));

/** A node's name, made from that of its agent or tool. */
export function freeName(nodes: readonly Wired[], wanted: string): string {
  const base = wanted
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w-]+/g, '_')
    .replace(/^(?=[\d-])/, '_');
  const taken = new Set([INPUT, ...nodes.map(({ name }) => name)]);
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}_${number}`;
  return name;
}
