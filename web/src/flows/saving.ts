/** A flow on its way from the server to the editor, and back. The settings of an agent pass through unchanged. */
import type { FlowNode } from '../../../src/definitions/api/entries.ts';
import { isUnfilled } from '../../../src/definitions/node-input.ts';
import { refusal } from '../api/problem.ts';
import type { Draft } from '../form/draft.ts';
import { t } from '../words/t.ts';
import { INPUT, sourcesOf, wired } from './wiring.ts';

const nodesOf = ({ nodes }: Draft): FlowNode[] => (nodes ?? []) as FlowNode[];

const unfedIn = (flow: Draft): boolean[] => wired(nodesOf(flow)).map((node) => sourcesOf(node).length === 0);

/** A saved node that nothing feeds, and whose input is filled in, is shown as having a fixed input. */
export function flowAsEdited(flow: Draft): Draft {
  if (flow.type !== 'flow') return flow;
  const unfed = unfedIn(flow);
  const nodes = nodesOf(flow).map((node, index) =>
    unfed[index] && !isUnfilled(node.input ?? '') ? { fixedInput: true, ...node } : node,
  );
  return { ...flow, nodes };
}

export function flowAsSent(flow: Draft): Draft {
  if (flow.type !== 'flow') return flow;
  const unfed = unfedIn(flow);
  const message = t(
    'Nothing feeds this node, and it would still run. Connect it, remove it, or give it a fixed input.',
  );
  const faults = nodesOf(flow).flatMap(({ fixedInput }, index) =>
    unfed[index] && !fixedInput ? { path: ['nodes', index], message } : [],
  );
  if (faults.length > 0) throw refusal(...faults);
  const nodes = nodesOf(flow).map((node, index) =>
    unfed[index] ? node : { ...node, fixedInput: undefined },
  );
  const names = [INPUT, ...nodes.map(({ name }) => name)];
  const places = Object.entries(flow.layout ?? {}).filter(([name]) => names.includes(name));
  return { ...flow, nodes, layout: places.length > 0 ? Object.fromEntries(places) : undefined };
}
