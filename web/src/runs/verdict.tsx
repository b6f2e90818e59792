/** A trial's verdict in words, and its interval drawn against the margin. */

import type { ReactNode } from 'react';
import type { TrialView } from '../../../src/definitions/api/runs.ts';
import { hasPassRate } from '../../../src/definitions/pass-rate.ts';
import { TONES } from '../ui/badge.tsx';
import { number } from '../words/format.ts';
import { t } from '../words/t.ts';
import { VERDICTS } from './trials-table.tsx';

type Concluded = TrialView & Required<Pick<TrialView, 'verdict' | 'difference'>>;

export const isConcluded = (trial: TrialView): trial is Concluded => trial.verdict !== undefined;

/** Rounded away from zero, so that a loss is never made to look smaller. */
const points = (share: number): number => (Math.sign(share) * Math.ceil(Math.abs(share) * 1000 - 1e-6)) / 10;
const signed = (share: number): string => number(points(share), { signDisplay: 'exceptZero' });

function nextMove({ moreScenarios, baseline, candidate }: TrialView): string {
  if (moreScenarios === 0) return t('Only the errored attempts leave it open.');
  if (baseline.summary.errored + candidate.summary.errored > 0)
    return t('Mend what made attempts end in an error, and run it again.');
  if (!hasPassRate(baseline.summary) || !hasPassRate(candidate.summary))
    return t('Give the scenarios checks, and run it again.');
  if (moreScenarios === undefined) return t('More scenarios like these are unlikely to settle it.');
  return t('About {{count}} more scenarios would settle it.', { count: moreScenarios });
}

function sentencesOf(trial: Concluded): string[] {
  const [lower] = trial.difference.interval;
  const atWorst =
    lower < 0
      ? t("The candidate's pass rate is at most {{count}} points worse.", { count: points(-lower) })
      : t("The candidate's pass rate is no worse.");
  const accepted = { count: points(trial.margin) };
  if (trial.verdict === 'good_enough')
    return [atWorst, t('That is within the {{count}} points that you accept.', accepted)];
  if (trial.verdict === 'worse')
    return [t('It loses more than the {{count}} points that you accept.', accepted), atWorst];
  return [
    atWorst,
    t('These scenarios cannot tell whether it is within the {{count}} points that you accept.', accepted),
    nextMove(trial),
  ];
}

export function Verdict({ trial }: { trial: Concluded }): ReactNode {
  const [label, tone] = VERDICTS[trial.verdict];
  return (
    <section className="overflow-hidden rounded-xl border bg-surface shadow-xs">
      <div className={`space-y-1 px-5 py-4 ${TONES[tone]}`}>
        <h2 className="font-semibold text-xl tracking-tight">{t(label)}</h2>
        <p className="text-base text-ink">{sentencesOf(trial).join(' ')}</p>
      </div>
      <IntervalChart {...trial.difference} />
    </section>
  );
}

function IntervalChart({ estimate, interval: [lower, upper], margin }: Concluded['difference']): ReactNode {
  const [least, most] = [Math.min(lower, -margin), Math.max(upper, 0)];
  const room = (most - least) * 0.15;
  const x = (share: number): string => `${(100 * (share - least + room)) / (most - least + 2 * room)}%`;
  const figures = { estimate: signed(estimate), from: signed(lower), to: signed(upper) };
  return (
    <figure className="space-y-1 p-5">
      <svg aria-hidden className="h-28 w-full overflow-visible fill-muted text-xs tabular-nums">
        <rect y="20" height="64" width="100%" rx="6" className="fill-good-soft" />
        <rect y="20" height="64" width={x(-margin)} rx="6" className="fill-bad-soft" />
        <line x1={x(0)} x2={x(0)} y1="20" y2="90" className="stroke-edge" />
        <line x1={x(-margin)} x2={x(-margin)} y1="16" y2="84" strokeDasharray="4 3" className="stroke-bad" />
        <text x={x(-margin)} y="11" textAnchor="middle" className="fill-bad font-medium">
          {t('Margin')} {signed(-margin)}
        </text>
        <text x={x(0)} y="104" textAnchor="middle">
          {t('No change')}
        </text>
        <line
          x1={x(lower)}
          x2={x(upper)}
          y1="52"
          y2="52"
          strokeWidth="6"
          strokeLinecap="round"
          className="stroke-action"
        />
        <circle cx={x(estimate)} cy="52" r="7" strokeWidth="3" className="fill-surface stroke-action" />
        <text x={x(lower)} dx="-10" y="56" textAnchor="end" className="fill-ink">
          {figures.from}
        </text>
        <text x={x(upper)} dx="10" y="56" className="fill-ink">
          {figures.to}
        </text>
      </svg>
      <figcaption className="text-muted text-xs">
        {t(
          'The difference in points is {{estimate}}, and plausibly {{from}} to {{to}}. The candidate is good enough when the whole bar is to the right of the margin.',
          figures,
        )}
      </figcaption>
    </figure>
  );
}
