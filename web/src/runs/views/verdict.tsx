/** The verdict of a run or of a trial. A trial's has its interval drawn against the margin. */
import type { ReactNode } from 'react';
import { runVerdict } from '../../../../src/definitions/findings/run.ts';
import {
  explainVerdict,
  pointsOf,
  type TrialOutcome,
  VERDICT_TONES,
  verdictName,
} from '../../../../src/definitions/findings/trial.ts';
import { TONES } from '../../ui/badge.tsx';
import { number } from '../../words/format.ts';
import { say, t } from '../../words/t.ts';
import { Progress } from './outcomes.tsx';
import { LOCAL_NUMBERS } from './rates.ts';
import type { ShownRun } from './shown.ts';

export function RunVerdict({ run }: { run: ShownRun }): ReactNode {
  const { sentence, tone } = runVerdict(run, LOCAL_NUMBERS);
  return (
    <section className={`rounded-xl border px-5 py-4 shadow-xs ${TONES[tone]}`}>
      <Progress run={run} title={<h2 className="font-semibold text-xl tracking-tight">{say(sentence)}</h2>} />
    </section>
  );
}

export function TrialVerdict({ trial }: { trial: TrialOutcome }): ReactNode {
  return (
    <section className="overflow-hidden rounded-xl border bg-surface shadow-xs">
      <hgroup className={`space-y-1 px-5 py-4 ${TONES[VERDICT_TONES[trial.verdict]]}`}>
        <h2 className="font-semibold text-xl tracking-tight">{say(verdictName(trial.verdict))}</h2>
        <p className="text-base text-ink first-letter:uppercase">
          {say(explainVerdict(trial, LOCAL_NUMBERS))}
        </p>
      </hgroup>
      <IntervalChart {...trial.difference} />
    </section>
  );
}

const signed = (share: number): string => number(pointsOf(share), { signDisplay: 'exceptZero' });

function IntervalChart({
  estimate,
  interval: [lower, upper],
  margin,
}: TrialOutcome['difference']): ReactNode {
  const [least, most] = [Math.min(lower, -margin), Math.max(upper, 0)];
  const padding = (most - least) * 0.25;
  const x = (share: number): string => `${(100 * (share - least + padding)) / (most - least + 2 * padding)}%`;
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
