/** Each chart also states its figures in words, so the drawing itself is hidden from screen readers. */

import { whyNoPassRate } from '../../../definitions/findings/rates.ts';
import { VERDICT_TONES } from '../../../definitions/findings/trial.ts';
import { hasPassRate, passRateRange } from '../../../definitions/pass-rate.ts';
import { english } from '../../../definitions/reason.ts';
import type { Attempt, RunOverview, Trial } from '../../../definitions/records.ts';
import { count } from '../../../definitions/text.ts';
import { ofThoseThatRan } from '../../findings.ts';
import { duration, percent, rateText } from '../../text-report.ts';
import { type Child, card, el, note } from './dom.ts';

const MOST_BARS = 8;
const TIME_BINS = 20;

/** `from` and `to` are shares of the track's width. */
function mark(className: string, from: number, to = from): HTMLElement {
  const element = el('i', className);
  element.style.left = `${from * 100}%`;
  if (to !== from) element.style.width = `${(to - from) * 100}%`;
  return element;
}

function drawing(className: string, ...marks: Child[]): HTMLElement {
  const element = el('div', className, marks);
  element.ariaHidden = 'true';
  return element;
}

const axis = (...labels: string[]): HTMLElement =>
  drawing('axis', ...labels.map((label) => el('span', '', label)));

const bar = (label: string, rate: number, figure = percent(rate)): HTMLElement =>
  el(
    'div',
    'bar',
    el('span', '', label),
    drawing('track', mark('fill', 0, rate)),
    el('span', 'figure', figure),
  );

export function rateChart(runs: [label: string, run: RunOverview][]): HTMLElement {
  const rows = runs.flatMap(([label, { summary }]) => {
    if (!hasPassRate(summary)) return note(`${label}: ${english(whyNoPassRate(summary))}`);
    const { passRate, interval, errored } = summary;
    if (errored > 0)
      return [
        note(`${label}: ${rateText(summary)}`),
        drawing('track tall', mark('range', ...passRateRange(summary))),
      ];
    return [
      note(`${label}: ${rateText(summary)}, plausibly ${interval.map(percent).join(' to ')}`),
      drawing('track tall', mark('range', ...interval), mark('dot', passRate)),
    ];
  });
  return card(
    runs.some(([, run]) => run.summary.errored > 0) ? 'Pass rate' : 'Pass rate and its 95% interval',
    rows,
    runs.some(([, run]) => hasPassRate(run.summary)) && axis('0%', '50%', '100%'),
  );
}

export function passKChart(run: RunOverview): Child {
  const { passK } = run.summary;
  const every = Math.ceil(passK.length / MOST_BARS);
  const bars = passK.map(
    (chance, index) =>
      (index % every === 0 || index === passK.length - 1) && bar(`pass^${index + 1}`, chance),
  );
  return (
    passK.length > 1 &&
    card('Reliability', note(ofThoseThatRan('The chance that all of k attempts pass', run)), bars)
  );
}

export function timeChart({ figures: { latencyMs } }: RunOverview, attempts: Attempt[]): Child {
  const times = attempts.filter(({ status }) => status !== 'errored').map(({ durationMs }) => durationMs);
  if (times.length === 0) return undefined;
  const longest = times.reduce((most, time) => Math.max(most, time), 1);
  const bins = Array.from({ length: TIME_BINS }, () => 0);
  for (const time of times) {
    const index = Math.min(TIME_BINS - 1, Math.floor((time / longest) * TIME_BINS));
    bins[index] = (bins[index] ?? 0) + 1;
  }
  const columns = bins.map((size) => {
    const column = el('i', size > 0 ? 'fill' : '');
    column.style.height = `${(size / Math.max(...bins)) * 100}%`;
    column.title = count(size, 'attempt');
    return column;
  });
  return card(
    'Time for an attempt',
    note(`Median ${duration(latencyMs.median)}, 95% within ${duration(latencyMs.p95)}`),
    drawing('histogram', ...columns),
    axis('0', duration(longest)),
  );
}

export function tagChart(attempts: Attempt[]): Child {
  const scores = new Map<string, { passed: number; tried: number; errored: number }>();
  for (const { tags = [], status } of attempts) {
    for (const tag of status === 'unchecked' ? [] : new Set(tags)) {
      const { passed, tried, errored } = scores.get(tag) ?? { passed: 0, tried: 0, errored: 0 };
      scores.set(tag, {
        passed: passed + Number(status === 'passed'),
        tried: tried + 1,
        errored: errored + Number(status === 'errored'),
      });
    }
  }
  const bars = [...scores]
    .sort(([, a], [, b]) => a.passed / a.tried - b.passed / b.tried)
    .slice(0, MOST_BARS)
    .map(([tag, { passed, tried, errored }]) =>
      bar(errored > 0 ? `${tag} (${errored} errored)` : tag, passed / tried, `${passed}/${tried}`),
    );
  const which =
    scores.size > MOST_BARS ? `The weakest ${MOST_BARS} of ${scores.size} tags` : 'The weakest first';
  return bars.length > 0 && card('Attempts passed, by tag', note(which), bars);
}

const signed = (share: number): string =>
  (share * 100).toLocaleString('en', { maximumFractionDigits: 1, signDisplay: 'exceptZero' });

export function differenceChart({ difference, verdict }: Trial<RunOverview>): HTMLElement {
  const { estimate, interval, margin } = difference;
  const reach = Math.ceil(Math.max(margin * 1.5, ...interval.map(Math.abs)) * 20) / 20;
  const at = (value: number): number => (value + reach) / (2 * reach);
  // Rounded as in the verdict, so that a loss is never made to look smaller.
  const outwards = [
    Math.floor(interval[0] * 1000 + 1e-6) / 1000,
    Math.ceil(interval[1] * 1000 - 1e-6) / 1000,
  ];
  const label = mark('label', 0, at(-margin));
  label.append(`margin ${signed(-margin)}`);
  return card(
    "The candidate's pass rate less the baseline's",
    note(`${signed(estimate)} points, plausibly ${outwards.map(signed).join(' to ')}`),
    drawing(
      `plot ${VERDICT_TONES[verdict]}`,
      mark('beyond', 0, at(-margin)),
      label,
      mark('zero', at(0)),
      mark('range', at(interval[0]), at(interval[1])),
      mark('dot', at(estimate)),
    ),
    axis(signed(-reach), '0', signed(reach)),
    note('It is good enough when the whole interval lies to the right of the margin.'),
  );
}
