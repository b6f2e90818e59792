import type { ReactNode } from 'react';
import { hasPassRate } from '../../../../src/definitions/pass-rate.ts';
import { duration, money, number, percent } from '../../words/format.ts';
import { t } from '../../words/t.ts';
import { couldNotRun, NO_FIGURE, rateFigure } from './rates.ts';
import type { ShownRun } from './shown.ts';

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
          <dd className="font-semibold text-xl tabular-nums tracking-tight sm:text-2xl">{value}</dd>
          {note && <dd className="text-muted text-xs">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

export function figuresOf(run: ShownRun): Figure[] {
  const { summary, figures, repeat } = run;
  const { usage, latencyMs } = figures;
  const [from, to] = summary.interval.map(percent);
  const { total, errored } = summary;
  const isTimed = total > errored;
  const tokens = usage.inputTokens + usage.outputTokens;
  const passAll = repeat > 1 && summary.passK[repeat - 1];
  const all: (Figure | false)[] = [
    {
      label: t('Pass rate'),
      value: rateFigure(summary),
      note:
        errored > 0
          ? couldNotRun(errored)
          : hasPassRate(summary) && t('Plausibly {{from}} to {{to}}', { from, to }),
    },
    typeof passAll === 'number' && {
      label: t('Pass all {{number}} repeats', { number: repeat }),
      value: percent(passAll),
      note: errored > 0 && t('Of the attempts that ran'),
    },
    {
      label: t('Median time'),
      value: isTimed && latencyMs ? duration(latencyMs.median) : NO_FIGURE,
      note: isTimed && latencyMs && t('95% within {{time}}', { time: duration(latencyMs.p95) }),
    },
    {
      label: t('Tokens'),
      value: tokens > 0 ? number(tokens) : NO_FIGURE,
      note: usage.estimated && t('Estimated'),
    },
    {
      label: t('Cost'),
      value: usage.cost === undefined ? NO_FIGURE : money(usage.cost),
      note: run.budget !== undefined && t('Budget: {{amount}}', { amount: money(run.budget) }),
    },
  ];
  return all.filter((figure) => figure !== false);
}
