import type { ReactNode } from 'react';
import type { RunRow, RunStatus, TrialRow } from '../../../src/definitions/api/runs.ts';
import { hasPassRate, offTheEnds, passRateRange } from '../../../src/definitions/pass-rate.ts';
import type { Rated } from '../../../src/definitions/records.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { moment, percent } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';

export const POLL_MS = 1000;

export const isActive = ({ status }: { status: RunStatus }): boolean =>
  status === 'queued' || status === 'running';

export const whileActive = (run: { status: RunStatus }): number | false => isActive(run) && POLL_MS;

/** A list is also read again now and then, since a schedule or another person may add to it. */
export const whileAnyIsActive = (runs: { status: RunStatus }[]): number =>
  runs.some(isActive) ? 2 * POLL_MS : 30_000;

const STATUSES: Record<RunStatus, [Phrase, Tone]> = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'accent'],
  finished: ['Finished', 'plain'],
  cancelled: ['Cancelled', 'unsure'],
  failed: ['Could not finish', 'bad'],
};

export function RunBadge({ status }: { status: RunStatus }): ReactNode {
  const [phrase, tone] = STATUSES[status];
  return <Badge tone={tone}>{t(phrase)}</Badge>;
}

/** A range when attempts errored, since they could have gone either way. */
export function rateFigure(rated: Rated): string {
  if (!hasPassRate(rated)) return '–';
  const [from = '', to] = passRateRange(rated).map((rate) => percent(offTheEnds(rate)));
  return rated.errored > 0 ? t('{{from}} to {{to}}', { from, to }) : from;
}

export const couldNotRun = (errored: number): string => t('{{count}} could not be run', { count: errored });

export function rateText(rated: Rated): string {
  if (rated.errored === 0) return rateFigure(rated);
  return hasPassRate(rated)
    ? `${rateFigure(rated)}: ${couldNotRun(rated.errored)}`
    : couldNotRun(rated.errored);
}

export const startOf = ({ startedAt, startedBy }: RunRow | TrialRow): string =>
  `${moment(startedAt)} · ${startedBy.type === 'member' ? startedBy.name : t('By its schedule')}`;

/** The attempts of each status, as shares of all that are planned. */
export function OutcomeBar({ run: { summary, planned } }: { run: RunRow }): ReactNode {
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
