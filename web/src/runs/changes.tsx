import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunView } from '../../../src/definitions/api/runs.ts';
import type { Aspect, Difference } from '../../../src/definitions/conditions.ts';
import type { Changes } from '../../../src/definitions/records.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { More, useSome } from '../ui/table.tsx';
import { number, percent } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';
import { rateText } from './status.tsx';

type Kind = Exclude<keyof Changes, 'since' | 'passRateBefore' | 'summaryBefore' | 'differences'>;

const KINDS: [kind: Kind, label: Phrase, tone: Tone][] = [
  ['regressed', 'Passed before, and fail now', 'bad'],
  ['undecided', 'Fail now, with no earlier outcome', 'bad'],
  ['recovered', 'Failed, then passed a second try', 'unsure'],
  ['fixed', 'Failed before, and pass now', 'good'],
  ['added', 'New scenarios', 'plain'],
  ['removed', 'Removed scenarios', 'plain'],
];

const ASPECTS: Record<Aspect, Phrase> = {
  agent: 'the agent',
  model: 'the model',
  instructions: 'the instructions',
  settings: "the agent's settings",
  tools: 'the tools',
  simulations: 'the simulated versions',
  judge: 'the judge',
  user: "the simulated user's model",
  scenarios: 'the scenarios',
};

const inWords = ({ what, before, now }: Difference): string =>
  before && now
    ? t('{{what}}, from {{before}} to {{now}}', { what: t(ASPECTS[what]), before, now })
    : t(ASPECTS[what]);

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

export function ChangesCard({ run, changes }: { run: RunView; changes: Changes }): ReactNode {
  const { summaryBefore, differences = [] } = changes;
  const isAllRun = run.summary.errored === 0 && run.summary.total === run.planned;
  return (
    <Card
      title={t('Since the last run')}
      text={t('The pass rate was {{before}}, and is {{now}}.', {
        before: summaryBefore ? rateText(summaryBefore) : percent(changes.passRateBefore),
        now: rateText(run.summary),
      })}
      actions={
        <LinkButton small to={`/runs/${changes.since}`}>
          {t('Open the last run')}
        </LinkButton>
      }
    >
      {differences.length > 0 && (
        <p>
          {t('What differs between the two runs: {{list}}.', { list: differences.map(inWords).join('; ') })}
        </p>
      )}
      {KINDS.every(([kind]) => !changes[kind]?.length) && (
        <p className="text-muted">
          {isAllRun ? t('No scenario changed.') : t('Of the scenarios that ran, none changed.')}
        </p>
      )}
      {KINDS.map(([kind, label, tone]) => (
        <Scenarios
          key={kind}
          label={t(label)}
          tone={tone}
          names={changes[kind] ?? []}
          runId={kind === 'removed' ? changes.since : run.id}
        />
      ))}
    </Card>
  );
}
