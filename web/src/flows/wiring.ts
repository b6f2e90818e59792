/** A flow as a graph. A connection is a `{name}` in a node's input, and the nodes run in the order of their list. */
import type { FlowNode } from '../../../src/definitions/api/entries.ts';
import { isObject, type Json, mapValues, own } from '../../../src/definitions/json.ts';
import { namesIn, PLACEHOLDER } from '../../../src/definitions/node-input.ts';
import { argumentsOf } from '../tools/schema.ts';

export const INPUT = 'input';

export type Layout = Record<string, { x: number; y: number }>;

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

/**
 * Adds `{source}` to an input. It goes in the first empty argument, required ones first, or else the last text one.
 * `schema` is the tool's. Undefined when no argument can take it.
 */
function withSource(input: Json, source: string, schema: unknown): Json | undefined {
  const after = (text: Json | undefined): string => [text, `{${source}}`].filter(Boolean).join('\n');
  if (!isObject(input)) return after(input);
  const all = argumentsOf(schema);
  const keys = Object.keys(input);
  const key =
    all.find(({ name, required }) => required && (own(input, name) ?? '') === '')?.name ??
    keys.find((each) => input[each] === '') ??
    keys.findLast((each) => typeof input[each] === 'string') ??
    all.find(({ name }) => !keys.includes(name))?.name;
  if (key !== undefined) return { ...input, [key]: after(own(input, key)) };
  // A tool that names no arguments and allows any is given the whole response.
  return keys.length === 0 && !(isObject(schema) && schema.properties) ? after('') : undefined;
}

function withoutSource(input: Json, source: string): Json {
  if (Array.isArray(input)) return input.map((item) => withoutSource(item, source));
  if (isObject(input)) return mapValues(input, (item) => withoutSource(item, source));
  if (typeof input !== 'string' || !namesIn(input).includes(source)) return input;
  return input.replace(PLACEHOLDER, (written) => (namesIn(written).includes(source) ? '' : written)).trim();
}

/** `node` with `source` feeding it. Undefined when it has no argument that can take that. */
export function fedBy(node: Wired, source: string, schema: unknown): Wired | undefined {
  if (sourcesOf(node).includes(source)) return node;
  const input = withSource(node.input, source, schema);
  return input === undefined ? undefined : { ...node, input };
}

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
