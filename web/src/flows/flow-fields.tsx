/** A flow on its canvas, and below it as a list that does all the same by keyboard. */

import { ArrowDown } from 'lucide-react';
import { lazy, type ReactNode, useState } from 'react';
import type { AgentEntry, FlowNode } from '../../../src/definitions/api/entries.ts';
import { toolsOf } from '../agents/tools-of.ts';
import { useAll } from '../api/queries.ts';
import { Checkbox, CheckField } from '../form/choice-fields.tsx';
import { isDraft } from '../form/draft.ts';
import { FaultList, Group, OwnFaults } from '../form/field.tsx';
import { ChooseAndAdd, RemoveButton } from '../form/list-field.tsx';
import { JsonField } from '../form/parsed-fields.tsx';
import { IfEditable, Scope, useField } from '../form/scope.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useTools } from '../tools/choices.tsx';
import { argumentsOf } from '../tools/schema.ts';
import { IconButton } from '../ui/button.tsx';
import { Card, Panel } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { t } from '../words/t.ts';
import {
  disconnect,
  fedBy,
  freeName,
  INPUT,
  inOrder,
  type Layout,
  remove,
  sourcesOf,
  type Wired,
  wired,
} from './wiring.ts';

const Canvas = lazy(() => import('./canvas.tsx'));

export function FlowFields({ name }: { name: string | undefined }): ReactNode {
  const { form, value = [], set } = useField<FlowNode[]>('nodes');
  const nodes = wired(value);
  const [agents, tools] = [useAll('/agents'), useTools()];
  const layout = useField<Layout>('layout');
  const [whyNotJoined, explain] = useState<string>();

  function join(source: string, target: string): void {
    const node = nodes.find((each) => each.name === target);
    const fed = node && fedBy(node, source, tools.find(({ tool }) => tool === node.tool)?.input);
    const joined =
      fed && inOrder(nodes.map((each) => (each === node ? { ...fed, fixedInput: undefined } : each)));
    if (joined) set(joined);
    const reason = fed
      ? t('That would go round in a circle. A node can only feed those that run after it.')
      : t('That tool has no free argument that could take it.');
    explain(joined ? undefined : reason);
  }

  function writes({ agent, tool }: Wired): boolean {
    const subject = agents.find((each) => each.name === agent) ?? { tools: tool ? [tool] : [] };
    return toolsOf(subject, agents, tools).some(({ readOnly }) => readOnly === false);
  }

  return (
    <>
      <Card
        flush
        title={t('Flow')}
        text={t(
          "Drag from the dot on a node's right to the dot on another's left, to feed it. Any connected tool may run.",
        )}
      >
        <Canvas
          nodes={nodes}
          layout={layout.value}
          onMove={layout.set}
          readOnly={form.readOnly}
          writes={writes}
          onChange={set}
          onConnect={join}
        />
        <IfEditable>
          <div className="space-y-2 border-t p-4">
            {whyNotJoined && <Notice tone="bad">{whyNotJoined}</Notice>}
            <AddNode nodes={nodes} agents={agents.filter((each) => each.name !== name)} onChange={set} />
            <OwnFaults at="nodes" />
          </div>
        </IfEditable>
      </Card>
      {nodes.length > 0 && (
        <Card
          title={t('Nodes')}
          text={t("They run in this order, and the last one's response is the answer.")}
        >
          {nodes.map((node, index) => (
            <Scope key={node.name} at={['nodes', index]}>
              <NodePanel nodes={nodes} node={node} onChange={set} onConnect={join} />
            </Scope>
          ))}
        </Card>
      )}
    </>
  );
}

interface Editing {
  nodes: Wired[];
  onChange(nodes: Wired[]): void;
}

function AddNode({ nodes, agents, onChange }: Editing & { agents: AgentEntry[] }): ReactNode {
  const choices = [
    ...agents.map(({ name }) => ({
      label: `${t('Agent')}: ${name}`,
      node: { name, agent: name, input: '' },
    })),
    ...useTools().map(({ tool, input }) => {
      const required = argumentsOf(input).filter((each) => each.required);
      const blank = input ? Object.fromEntries(required.map(({ name }) => [name, ''])) : '';
      return { label: `${t('Tool')}: ${tool}`, node: { name: tool, tool, input: blank } };
    }),
  ];

  function add(chosen: string): void {
    const { node } = choices.find(({ label }) => label === chosen) ?? {};
    if (node) onChange([...nodes, { ...node, name: freeName(nodes, node.name) }]);
  }

  const names = choices.map(({ label }) => label);
  return <ChooseAndAdd label={t('Agent or tool')} names={names} addLabel={t('Add a node')} onAdd={add} />;
}

interface NodeProps extends Editing {
  node: Wired;
  onConnect(source: string, target: string): void;
}

function NodePanel({ nodes, node, onChange, onConnect }: NodeProps): ReactNode {
  const { faults, path } = useField();
  const index = nodes.indexOf(node);
  const sources = sourcesOf(node);
  const later = inOrder(nodes.toSpliced(index, 1).toSpliced(index + 1, 0, node));
  const actions = (
    <IfEditable>
      {later && later.indexOf(node) > index && (
        <IconButton icon={ArrowDown} label={t('Move down')} onClick={() => onChange(later)} />
      )}
      <RemoveButton onClick={() => onChange(remove(nodes, node.name))} />
    </IfEditable>
  );
  return (
    <Panel title={`${index + 1}. ${node.name}`} actions={actions}>
      <p className="text-muted text-xs">
        {node.agent ? `${t('Agent')}: ${node.agent}` : `${t('Tool')}: ${node.tool}`}
      </p>
      <Group label={t('Fed by')}>
        <div className="flex flex-wrap gap-x-4 gap-y-1">
          {[INPUT, ...nodes.filter((each) => each !== node).map(({ name }) => name)].map((source) => (
            <Checkbox
              key={source}
              label={source === INPUT ? t("The user's message") : source}
              checked={sources.includes(source)}
              onChange={(isOn) =>
                isOn ? onConnect(source, node.name) : onChange(disconnect(nodes, source, node.name))
              }
            />
          ))}
        </div>
      </Group>
      {sources.length === 0 && (
        <CheckField
          at="fixedInput"
          label={t('Run it with a fixed input')}
          hint={t('Nothing feeds it, so it always gets the same input.')}
        />
      )}
      <NodeInput node={node} />
      <FaultList
        faults={faults.filter((fault) => !['input', 'fixedInput'].includes(String(fault.path[path.length])))}
      />
    </Panel>
  );
}

function NodeInput({ node: { tool, input } }: { node: Wired }): ReactNode {
  const schema = useTools().find((row) => row.tool === tool)?.input;
  const hint = t("{input} stands for the user's message, and {name} for that node's response.");
  if (typeof input === 'string')
    return <TextField at="input" keepsEmpty rows={2} label={t('Input')} hint={hint} />;
  const isFlat = isDraft(input) && Object.values(input).every((each) => typeof each === 'string');
  if (!isFlat) return <JsonField at="input" label={t('Input')} hint={hint} />;
  const names = new Set([...argumentsOf(schema).map(({ name }) => name), ...Object.keys(input)]);
  return (
    <Group label={t('Input')} hint={hint}>
      {[...names].map((name) => (
        <TextField key={name} at={['input', name]} rows={1} label={name} />
      ))}
    </Group>
  );
}
