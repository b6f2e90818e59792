/** Each chart also states its figures in words, so the drawing itself is hidden from screen readers. */
import { Fragment, type ReactNode } from 'react';
import type { AttemptView } from '../../../../src/definitions/api/runs.ts';
import { whyNoPassRate } from '../../../../src/definitions/findings/rates.ts';
import { hasPassRate, passRateRange } from '../../../../src/definitions/pass-rate.ts';
import type { Summary } from '../../../../src/definitions/records.ts';
import { Card } from '../../ui/card.tsx';
import { duration, percent } from '../../words/format.ts';
import { say, t } from '../../words/t.ts';
import { couldNotRun, rateText } from './rates.ts';
import type { ShownRun } from './shown.ts';

const MOST_BARS = 8;
const TIME_BINS = 20;

const cssShare = (share: number): string => `${share * 100}%`;

interface Props {
  run: ShownRun;
  /** Of a long run on a server, these are only the first. */
  attempts: readonly AttemptView[];
}

export function RunCharts({ run, attempts }: Props): ReactNode {
  const isSample = attempts.length < run.summary.total;
  const sample = isSample ? t('Of the first {{number}} attempts', { number: attempts.length }) : undefined;
  return (
    <div className="grid gap-3 md:grid-cols-2">
      <Card title={t('Pass rate')}>
        <RateChart of={run.summary} />
      </Card>
      <ReliabilityChart of={run.summary} />
      <TimeChart attempts={attempts} note={sample} />
      <TagChart attempts={attempts} note={sample} />
    </div>
  );
}

function Axis({ labels }: { labels: string[] }): ReactNode {
  return (
    <div aria-hidden className="flex justify-between text-muted text-xs tabular-nums">
      {labels.map((label) => (
        <span key={label}>{label}</span>
      ))}
    </div>
  );
}

/** The rate within its 95% interval. With errored attempts, it is the range that they leave open. */
export function RateChart({ of: summary }: { of: Summary }): ReactNode {
  if (!hasPassRate(summary)) return <p className="text-muted">{say(whyNoPassRate(summary))}</p>;
  const isKnown = summary.errored === 0;
  const [from, to] = isKnown ? summary.interval : passRateRange(summary);
  return (
    <div className="space-y-2">
      <p>
        <span className="font-medium">{rateText(summary)}</span>
        {isKnown && ` · ${t('Plausibly {{from}} to {{to}}', { from: percent(from), to: percent(to) })}`}
      </p>
      <div aria-hidden className="relative h-3 rounded-full bg-sunken">
        <span
          className="absolute h-full rounded-full bg-action/35"
          style={{ left: cssShare(from), width: cssShare(to - from) }}
        />
        {isKnown && (
          <span
            className="absolute size-3 -translate-x-1/2 rounded-full bg-action"
            style={{ left: cssShare(summary.passRate) }}
          />
        )}
      </div>
      <Axis labels={[0, 0.5, 1].map(percent)} />
    </div>
  );
}

function Bars({ of: bars }: { of: { label: string; share: number; figure: string }[] }): ReactNode {
  return (
    <div className="grid grid-cols-[fit-content(45%)_1fr_auto] items-center gap-x-3 gap-y-2">
      {bars.map(({ label, share, figure }) => (
        <Fragment key={label}>
          <span className="wrap-anywhere">{label}</span>
          <span aria-hidden className="h-2 rounded-full bg-sunken">
            <span className="block h-full rounded-full bg-action" style={{ width: cssShare(share) }} />
          </span>
          <span className="text-right tabular-nums">{figure}</span>
        </Fragment>
      ))}
    </div>
  );
}

function ReliabilityChart({ of: { passK, errored } }: { of: Summary }): ReactNode {
  if (passK.length < 2) return null;
  const stride = Math.ceil(passK.length / MOST_BARS);
  const bars = passK
    .map((share, index) => ({ label: `k = ${index + 1}`, share, figure: percent(share) }))
    .filter((_bar, index) => index % stride === 0 || index === passK.length - 1);
  return (
    <Card
      title={t('The chance that all of k attempts pass')}
      text={errored > 0 ? t('Of the attempts that ran') : undefined}
    >
      <Bars of={bars} />
    </Card>
  );
}

type AttemptsChartProps = Pick<Props, 'attempts'> & { note: string | undefined };

function TimeChart({ attempts, note }: AttemptsChartProps): ReactNode {
  const times = attempts.filter(({ status }) => status !== 'errored').map(({ durationMs }) => durationMs);
  if (times.length === 0) return null;
  times.sort((one, other) => one - other);
  const [shortest = 0, longest = 0] = [times[0], times.at(-1)];
  const bins = Array.from({ length: TIME_BINS }, () => 0);
  for (const time of times) {
    const index = Math.min(TIME_BINS - 1, Math.floor((time / (longest || 1)) * TIME_BINS));
    bins[index] = (bins[index] ?? 0) + 1;
  }
  return (
    <Card title={t('Time for an attempt')} text={note}>
      <div className="space-y-2">
        <p>{t('From {{from}} to {{to}}', { from: duration(shortest), to: duration(longest) })}</p>
        <div aria-hidden className="flex h-16 items-end gap-0.5 border-b">
          {[...bins.entries()].map(([index, count]) => (
            <span
              key={index}
              title={`${t('Attempts')}: ${count}`}
              className={`flex-1 rounded-t-sm bg-action ${count > 0 ? 'min-h-0.5' : ''}`}
              style={{ height: cssShare(count / Math.max(...bins)) }}
            />
          ))}
        </div>
        <Axis labels={['0', duration(longest)]} />
      </div>
    </Card>
  );
}

function TagChart({ attempts, note }: AttemptsChartProps): ReactNode {
  const scores = new Map<string, { passed: number; failed: number; errored: number }>();
  for (const { tags, status } of attempts) {
    if (status === 'unchecked') continue;
    for (const tag of new Set(tags)) {
      const score = scores.get(tag) ?? { passed: 0, failed: 0, errored: 0 };
      score[status]++;
      scores.set(tag, score);
    }
  }
  if (scores.size === 0) return null;
  const bars = [...scores].map(([tag, { passed, failed, errored }]) => ({
    label: errored > 0 ? `${tag} (${couldNotRun(errored)})` : tag,
    share: passed / (passed + failed + errored),
    figure: `${passed}/${passed + failed + errored}`,
  }));
  return (
    <Card title={t('Attempts passed, by tag')} text={note}>
      <Bars of={bars.sort((one, other) => one.share - other.share).slice(0, MOST_BARS)} />
      {bars.length > MOST_BARS && (
        <p className="text-muted text-xs">
          {t('The weakest {{some}} of {{all}} tags', { some: MOST_BARS, all: bars.length })}
        </p>
      )}
    </Card>
  );
}
