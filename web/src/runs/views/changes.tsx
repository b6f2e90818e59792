/** What changed since an earlier run. */
import { CircleHelp, type LucideIcon, Minus, Plus, Repeat, TrendingDown, TrendingUp } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import {
  CHANGE_KINDS,
  type ChangeKind,
  changeName,
  describeChanges,
  describeDifferences,
} from '../../../../src/definitions/findings/changes.ts';
import type { Changes } from '../../../../src/definitions/records.ts';
import { Badge, TONES, type Tone } from '../../ui/badge.tsx';
import { Card } from '../../ui/card.tsx';
import { More, useSome } from '../../ui/table.tsx';
import { number } from '../../words/format.ts';
import { say, t } from '../../words/t.ts';
import { LOCAL_NUMBERS } from './rates.ts';
import type { ShownRun } from './shown.ts';

const LOOKS: Record<ChangeKind, { tone: Tone; icon: LucideIcon }> = {
  regressed: { tone: 'bad', icon: TrendingDown },
  undecided: { tone: 'bad', icon: CircleHelp },
  recovered: { tone: 'unsure', icon: Repeat },
  fixed: { tone: 'good', icon: TrendingUp },
  added: { tone: 'plain', icon: Plus },
  removed: { tone: 'plain', icon: Minus },
};

export function ChangeBadge({ kind }: { kind: ChangeKind | undefined }): ReactNode {
  return kind && <Badge {...LOOKS[kind]}>{say(changeName(kind))}</Badge>;
}

export function ChangeIcon({ kind }: { kind: ChangeKind }): ReactNode {
  const { tone, icon: Icon } = LOOKS[kind];
  return (
    <Icon role="img" aria-label={say(changeName(kind))} className={`size-5 rounded p-0.5 ${TONES[tone]}`} />
  );
}

/** Draws a scenario's name as a way to its attempts. Those of a removed scenario are in the earlier run. */
export type RenderScenario = (name: string, isRemoved: boolean) => ReactNode;

interface NamesProps {
  label: string;
  tone: Tone;
  icon?: LucideIcon;
  names: string[];
  renderName(name: string): ReactNode;
}

export function ScenarioNames({ label, tone, icon, names, renderName }: NamesProps): ReactNode {
  const some = useSome(names, 12);
  return (
    names.length > 0 && (
      <div className="wrap-anywhere flex flex-wrap items-center gap-x-4 gap-y-1">
        <Badge tone={tone} icon={icon}>
          {label}: {number(names.length)}
        </Badge>
        {some.items.map((name) => (
          <Fragment key={name}>{renderName(name)}</Fragment>
        ))}
        <More of={some} />
      </div>
    )
  );
}

interface Props {
  run: ShownRun;
  changes: Changes;
  /** A link to the earlier run. Without one, that run is named by its id. */
  earlierRunLink?: ReactNode;
  renderScenario: RenderScenario;
}

export function ChangesCard({ run, changes, earlierRunLink, renderScenario }: Props): ReactNode {
  const differences = describeDifferences(changes.differences);
  return (
    <Card title={t('What changed')} actions={earlierRunLink}>
      <p>{say(describeChanges(changes, run, LOCAL_NUMBERS, earlierRunLink ? undefined : changes.since))}</p>
      {CHANGE_KINDS.map((kind) => (
        <ScenarioNames
          key={kind}
          {...LOOKS[kind]}
          label={say(changeName(kind))}
          names={changes[kind] ?? []}
          renderName={(name) => renderScenario(name, kind === 'removed')}
        />
      ))}
      {differences && <p className="text-muted">{say(differences)}</p>}
    </Card>
  );
}
