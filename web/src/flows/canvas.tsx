import '@xyflow/react/style.css';
import './canvas.css';
import {
  Background,
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useNodesInitialized,
  useReactFlow,
} from '@xyflow/react';
import { dequal } from 'dequal/lite';
import { Bot, MessageSquare, Wrench } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { own, writeJson } from '../../../src/definitions/json.ts';
import { Badge } from '../ui/badge.tsx';
import { t } from '../words/t.ts';
import { disconnect, INPUT, type Layout, remove, sourcesOf, type Wired } from './wiring.ts';

type Box = Node<{ node?: Wired; isLast?: boolean; writes?: boolean }>;

const STEP = { x: 240, y: 110 };
const FIT = { maxZoom: 1, padding: 0.1 };

function BoxView({ data: { node, isLast, writes }, selected }: NodeProps<Box>): ReactNode {
  const Icon = node ? (node.agent ? Bot : Wrench) : MessageSquare;
  return (
    <div
      className={`w-48 space-y-1 rounded-xl border bg-surface px-3 py-2 shadow-sm ${selected ? 'border-action' : 'border-edge'}`}
    >
      {node && <Handle type="target" position={Position.Left} />}
      <p className="flex items-center gap-1.5 font-medium">
        <Icon className="text-muted" />
        <span className="truncate">{node?.name ?? t("The user's message")}</span>
      </p>
      <div className="flex flex-wrap gap-1 empty:hidden">
        {writes && <Badge tone="live">{t('Writes')}</Badge>}
        {isLast && <Badge tone="good">{t('Gives the answer')}</Badge>}
      </div>
      <Handle type="source" position={Position.Right} />
    </div>
  );
}

const NODE_TYPES = { box: BoxView };

/** Places each node one column to the right of the last node that feeds it. */
function placesOf(nodes: readonly Wired[]): Map<string, Box['position']> {
  const places = new Map([[INPUT, { x: 0, y: 0 }]]);
  for (const node of nodes) {
    const x = STEP.x + Math.max(0, ...sourcesOf(node).map((source) => places.get(source)?.x ?? 0));
    places.set(node.name, { x, y: STEP.y * [...places.values()].filter((place) => place.x === x).length });
  }
  return places;
}

function KeepInView({ shape }: { shape: string }): null {
  const { fitView } = useReactFlow();
  const isMeasured = useNodesInitialized();
  useEffect(() => {
    if (shape && isMeasured) fitView(FIT);
  }, [shape, isMeasured, fitView]);
  return null;
}

interface Props {
  nodes: Wired[];
  /** Where people have put nodes. The others find a place of their own. */
  layout: Layout | undefined;
  readOnly: boolean;
  writes(node: Wired): boolean;
  onChange(nodes: Wired[]): void;
  onMove(layout: Layout): void;
  onConnect(source: string, target: string): void;
}

export default function Canvas(props: Props): ReactNode {
  const { nodes, layout, readOnly, writes, onChange, onMove, onConnect } = props;
  // What is measured, selected or still being dragged is the canvas's own, and is not saved.
  const [touched, setTouched] = useState<Box[]>([]);
  const [selectedEdges, selectEdges] = useState<string[]>([]);
  // Without this, Delete would remove a node wherever on the page it was pressed.
  const [hasFocus, setFocus] = useState(false);
  const places = placesOf(nodes);
  const boxes = [...places].map(([id, place]): Box => {
    const node = nodes.find(({ name }) => name === id);
    const earlier = touched.find((box) => box.id === id);
    const position = earlier?.dragging ? earlier.position : (own(layout, id) ?? place);
    const data = node ? { node, isLast: node === nodes.at(-1), writes: writes(node) } : {};
    return { ...earlier, id, type: 'box', position, data, deletable: !!node };
  });
  const edges = nodes.flatMap((node) =>
    sourcesOf(node).map((source): Edge => {
      const id = `${source} ${node.name}`;
      const ariaLabel = t('{{source}} feeds {{target}}', { source, target: node.name });
      return {
        id,
        source,
        target: node.name,
        ariaLabel,
        selected: selectedEdges.includes(id),
        markerEnd: { type: MarkerType.ArrowClosed },
      };
    }),
  );

  function touch(changed: Box[]): void {
    setTouched(changed);
    const moved = changed.flatMap(({ id, dragging, position: { x, y } }) => {
      const hasMoved = dragging === false && !dequal({ x, y }, own(layout, id) ?? places.get(id));
      return hasMoved ? [[id, { x: Math.round(x), y: Math.round(y) }] as const] : [];
    });
    if (moved.length > 0) onMove({ ...layout, ...Object.fromEntries(moved) });
  }

  function drop(gone: { nodes: Box[]; edges: Edge[] }): void {
    const unplugged = gone.edges.reduce(
      (rest, { source, target }) => disconnect(rest, source, target),
      nodes,
    );
    onChange(gone.nodes.reduce((rest, { id }) => remove(rest, id), unplugged));
  }

  const help = t('Enter selects it, and Delete removes it.');
  return (
    <div className="h-80">
      <ReactFlow
        nodes={boxes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        nodesConnectable={!readOnly}
        nodesDraggable={!readOnly}
        onFocus={() => setFocus(true)}
        onBlur={() => setFocus(false)}
        deleteKeyCode={readOnly || !hasFocus ? null : ['Backspace', 'Delete']}
        minZoom={0.2}
        zoomOnScroll={false}
        preventScrolling={false}
        onNodesChange={(changes) => touch(changes.applyTo(boxes))}
        onEdgesChange={(changes) =>
          selectEdges(changes.applyTo(edges).flatMap(({ id, selected }) => (selected ? id : [])))
        }
        onConnect={({ source, target }) => onConnect(source, target)}
        onDelete={drop}
        ariaLabelConfig={{
          'node.a11yDescription.default': help,
          'node.a11yDescription.keyboardDisabled': help,
          'edge.a11yDescription.default': help,
          'node.a11yDescription.ariaLiveMessage': () => t('The node has been moved.'),
          'handle.ariaLabel': t('Connection'),
          'controls.ariaLabel': t('Options'),
          'controls.zoomIn.ariaLabel': t('Zoom in'),
          'controls.zoomOut.ariaLabel': t('Zoom out'),
          'controls.fitView.ariaLabel': t('Show all'),
        }}
      >
        <Background />
        <Controls showInteractive={false} fitViewOptions={FIT} />
        <KeepInView shape={writeJson([...places])} />
      </ReactFlow>
    </div>
  );
}
