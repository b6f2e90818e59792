/** The model and tools that feed an agent, and what its two outputs feed. */

import { ArrowRight, Bot, Cpu, type LucideIcon, MessageSquare, Workflow, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AgentEntry } from '../../../src/definitions/api/entries.ts';
import { useAll } from '../api/queries.ts';
import { sourcesOf, wired } from '../flows/wiring.ts';
import { useField } from '../form/scope.tsx';
import { EffectBadges } from '../simulation/answer-badge.tsx';
import { useTools } from '../tools/choices.tsx';
import { Notice } from '../ui/notice.tsx';
import { t } from '../words/t.ts';
import { toolsOf } from './tools-of.ts';

const MOST_TOOLS = 8;

interface BoxProps {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}

function Box({ icon: Icon, title, children }: BoxProps): ReactNode {
  return (
    <div className="flex-1 space-y-1 rounded-lg border bg-page p-2.5">
      <p className="flex items-center gap-1.5 font-medium text-muted text-xs">
        <Icon />
        {title}
      </p>
      <div className="wrap-anywhere space-y-1">{children}</div>
    </div>
  );
}

function Arrow({ label }: { label?: string }): ReactNode {
  return (
    <span className="flex shrink-0 items-center justify-center gap-x-1 font-medium text-accent text-xs sm:flex-col sm:px-1.5">
      {label}
      <ArrowRight className="max-sm:rotate-90" />
    </span>
  );
}

const Row = ({ children }: { children: ReactNode }): ReactNode => (
  <div className="flex gap-1 max-sm:flex-col sm:items-center">{children}</div>
);

export function Diagram({ name }: { name: string | undefined }): ReactNode {
  const { value: agent = {} } = useField<Partial<AgentEntry>>();
  const agents = useAll('/agents');
  const tools = toolsOf(agent, agents, useTools()).toSorted(
    (a, b) => Number(b.readOnly === false) - Number(a.readOnly === false),
  );
  const asTool = useAll('/tools')
    .filter((tool) => name && tool.agent === name)
    .map((tool) => tool.name);
  const ownNodes = (flow: AgentEntry): string[] =>
    (flow.nodes ?? []).flatMap((node) => (name && node.agent === name ? node.name : []));
  const inFlows = agents.filter((flow) => ownNodes(flow).length > 0).map((flow) => flow.name);
  const fed = agents.flatMap((flow) =>
    wired(flow.nodes ?? []).flatMap((node) =>
      sourcesOf(node).some((source) => ownNodes(flow).includes(source)) ? `${flow.name} › ${node.name}` : [],
    ),
  );
  const lines = (names: string[], otherwise: string): ReactNode =>
    names.length > 0 ? (
      names.map((each) => <p key={each}>{each}</p>)
    ) : (
      <p className="text-muted">{otherwise}</p>
    );
  return (
    <>
      <div className="grid items-center gap-1 sm:grid-cols-[5fr_3fr_6fr]">
        <div className="space-y-2">
          <Row>
            <Box icon={Cpu} title={t('Model')}>
              {agent.model ?? '–'}
            </Box>
            <Arrow />
          </Row>
          <Row>
            <Box icon={Wrench} title={t('Tools')}>
              {tools.length === 0 && '–'}
              {tools.slice(0, MOST_TOOLS).map((row) => (
                <p key={row.tool} className="flex flex-wrap items-center gap-1">
                  {row.tool}
                  <EffectBadges readOnly={row.readOnly} />
                </p>
              ))}
              {tools.length > MOST_TOOLS && (
                <p className="text-muted">
                  {t('…and {{number}} more.', { number: tools.length - MOST_TOOLS })}
                </p>
              )}
            </Box>
            <Arrow />
          </Row>
        </div>
        <div className="wrap-anywhere flex flex-col items-center justify-center gap-1 self-stretch rounded-xl border border-action bg-accent-soft p-3 text-center font-semibold text-accent">
          <Bot className="size-6" />
          {agent.name ?? name ?? t('New agent')}
        </div>
        <div className="space-y-2 sm:[&_span]:w-20">
          <Row>
            <Arrow label={t('Agent')} />
            <Box icon={Workflow} title={t('Used by')}>
              {lines([...inFlows, ...asTool], t('It can be a node of a flow, or a tool of another agent.'))}
            </Box>
          </Row>
          <Row>
            <Arrow label={t('Response')} />
            <Box icon={MessageSquare} title={t('Goes to')}>
              {lines(fed, t('Whoever asked, or the next nodes of a flow.'))}
            </Box>
          </Row>
        </div>
      </div>
      <Notice tone="unsure">
        {t('Any connected tool may run, whenever the model decides. Connect only those that it should use.')}
      </Notice>
    </>
  );
}
