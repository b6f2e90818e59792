import type { ReactNode } from 'react';
import type { RunRow } from '../../../src/definitions/api/runs.ts';
import { hasPassRate } from '../../../src/definitions/pass-rate.ts';
import { duration, money, number, percent } from '../words/format.ts';
import { t } from '../words/t.ts';
import { couldNotRun, rateFigure } from './status.tsx';

export interface Figure {
  label: string;
  value: string;
  note?: string | false | undefined;
}

export function Figures({ of: figures }: { of: Figure[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
      {figures.map(({ label, value, note }) => (
        <div key={label} className="rounded-xl border bg-surface px-4 py-3 shadow-xs">
          <dt className="font-medium text-muted text-xs">{label}</dt>
          <dd className="font-semibold text-2xl tabular-nums tracking-tight">{value}</dd>
          {note && <dd className="text-muted text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function figuresOf(run: RunRow): Figure[] {
  const { summary, figures, repeat } = run;
  const { usage, latencyMs } = figures;
  const [from, to] = summary.interval.map(percent);
  const { total, errored } = summary;
  const isTimed = total > errored;
  const tokens = usage.inputTokens + usage.outputTokens;
  const always = repeat > 1 && summary.passK[repeat - 1];
  return [
    {
      label: t('Pass rate'),
      value: rateFigure(summary),
      note:
        errored > 0
          ? couldNotRun(errored)
          : hasPassRate(summary) && t('Plausibly {{from}} to {{to}}', { from, to }),
    },
    ...(typeof always === 'number'
      ? [
          {
            label: t('Pass all {{number}} repeats', { number: repeat }),
            value: percent(always),
            note: errored > 0 && t('Of the attempts that ran'),
          },
        ]
      : []),
    {
      label: t('Median time'),
      value: isTimed && latencyMs ? duration(latencyMs.median) : '–',
      note: isTimed && latencyMs && t('95% within {{time}}', { time: duration(latencyMs.p95) }),
    },
    { label: t('Tokens'), value: tokens > 0 ? number(tokens) : '–', note: usage.estimated && t('Estimated') },
    {
      label: t('Cost'),
      value: usage.cost === undefined ? '–' : money(usage.cost),
      note: run.budget !== undefined && t('Budget: {{amount}}', { amount: money(run.budget) }),
    },
  ];
}
