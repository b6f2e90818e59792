/** How an attempt ended, and how many of a run's attempts ended in each way. */
import { CircleAlert, CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AttemptView } from '../../../../src/definitions/api/runs.ts';
import { describePassed } from '../../../../src/definitions/findings/run.ts';
import { number } from '../../words/format.ts';
import { say, t } from '../../words/t.ts';
import { LOCAL_NUMBERS } from './rates.ts';
import type { ShownRun } from './shown.ts';

export const OUTCOMES = {
  passed: 'Passed',
  failed: 'Failed',
  errored: 'Errored',
  unchecked: 'No checks',
} as const;

const LOOKS = {
  passed: [CircleCheck, 'text-good'],
  failed: [CircleX, 'text-bad'],
  errored: [CircleAlert, 'text-unsure'],
  unchecked: [CircleDashed, 'text-muted'],
} as const;

export function OutcomeIcon({ status }: Pick<AttemptView, 'status'>): ReactNode {
  const [Icon, colour] = LOOKS[status];
  return <Icon role="img" aria-label={t(OUTCOMES[status])} className={colour} />;
}

type Counted = Pick<ShownRun, 'summary' | 'planned'>;

/** The attempts of each status, as shares of all that are planned. */
export function OutcomeBar({ run: { summary, planned } }: { run: Counted }): ReactNode {
  const parts = {
    'bg-good-solid': summary.passed,
    'bg-bad-solid': summary.failed,
    'bg-unsure-solid': summary.errored,
    'bg-edge': summary.unchecked ?? 0,
  };
  return (
    <span aria-hidden className="flex h-1.5 w-full overflow-hidden rounded-full bg-line">
      {Object.entries(parts).map(([colour, count]) => (
        <span
          key={colour}
          className={`${colour} transition-[width]`}
          style={{ width: `${(100 * count) / Math.max(planned, 1)}%` }}
        />
      ))}
    </span>
  );
}

/** The bar with its counts. `title` stands in place of the number of attempts that passed. */
export function Progress({ run, title }: { run: Counted; title?: ReactNode }): ReactNode {
  const { total, failed, unchecked = 0 } = run.summary;
  const counts = [
    failed > 0 && t('Failed: {{number}}', { number: number(failed) }),
    unchecked > 0 && t('With no checks: {{number}}', { number: number(unchecked) }),
    total < run.planned && t('Left: {{number}}', { number: number(run.planned - total) }),
  ];
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 tabular-nums">
        {title ?? (
          <p role="status" className="font-medium">
            {say(describePassed(run.summary, LOCAL_NUMBERS))}
          </p>
        )}
        <p className="text-muted">{counts.filter(Boolean).join(' · ')}</p>
      </div>
      <OutcomeBar run={run} />
    </div>
  );
}
