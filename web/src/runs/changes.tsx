import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Changes } from '../../../src/definitions/records.ts';
import type { Run } from '../api/types.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { More, useSome } from '../ui/table.tsx';
import { number, percent } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';
import { rateText } from './status.tsx';

const KINDS: [kind: keyof Omit<Changes, 'since' | 'passRateBefore'>, label: Phrase, tone: Tone][] = [
  ['regressed', 'Passed before, and fail now', 'bad'],
  ['recovered', 'Failed, then passed a second try', 'unsure'],
  ['fixed', 'Failed before, and pass now', 'good'],
  ['added', 'New scenarios', 'plain'],
  ['removed', 'Removed scenarios', 'plain'],
];

interface NamesProps {
  label: string;
  tone: Tone;
  names: string[];
  runId: string;
}

export function Scenarios({ label, tone, names, runId }: NamesProps): ReactNode {
  const some = useSome(names, 12);
  return (
    names.length > 0 && (
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <Badge tone={tone}>
          {label}: {number(names.length)}
        </Badge>
        {some.items.map((name) => (
          <Link
            key={name}
            className="link wrap-anywhere"
            to={`/runs/${runId}?${new URLSearchParams({ scenario: name })}`}
          >
            {name}
          </Link>
        ))}
        <More of={some} />
      </div>
    )
  );
}

export function ChangesCard({ run, changes }: { run: Run; changes: Changes }): ReactNode {
  return (
    <Card
      title={t('Since the last run')}
      text={t('The pass rate was {{before}}, and is {{now}}.', {
        before: percent(changes.passRateBefore),
        now: rateText(run.summary),
      })}
      actions={
        <LinkButton small to={`/runs/${changes.since}`}>
          {t('Open the last run')}
        </LinkButton>
      }
    >
      {KINDS.every(([kind]) => changes[kind].length === 0) && (
        <p className="text-muted">{t('No scenario changed.')}</p>
      )}
      {KINDS.map(([kind, label, tone]) => (
        <Scenarios
          key={kind}
          label={t(label)}
          tone={tone}
          names={changes[kind]}
          runId={kind === 'removed' ? changes.since : run.id}
        />
      ))}
    </Card>
  );
}
