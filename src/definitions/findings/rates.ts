/** A pass rate in words. The files of this folder word each finding once, for the reports and for the app. */
import { offTheEnds, passRateRange } from '../pass-rate.ts';
import { type Reason, type ReasonOrText, reason } from '../reason.ts';
import type { Rated, Summary } from '../records.ts';

/** How the reader's language writes numbers. */
export interface NumberStyle {
  number(value: number): string;
  percent(rate: number): string;
}

export type Tone = 'good' | 'bad' | 'unsure';

export const describeErrors = (count: number): Reason => reason('reports.couldNotRun', { count });

/** Such as "80%", or "5% to 100%" when attempts errored, since those could have gone either way. */
export function describeRate(rated: Rated, style: NumberStyle): ReasonOrText {
  const [from = '', to = ''] = passRateRange(rated).map((rate) => style.percent(offTheEnds(rate)));
  return rated.errored > 0 ? reason('reports.range', { from, to }) : from;
}

/** Such as "80%", or "5% to 100%: 19 could not be run". */
export function describeRateAndErrors(rated: Rated, style: NumberStyle): ReasonOrText {
  const rate = describeRate(rated, style);
  if (rated.errored === 0) return rate;
  return reason('text.labelled', { parts: [rate, describeErrors(rated.errored)] });
}

export const whyNoPassRate = ({ unchecked }: Summary): Reason =>
  reason(unchecked ? 'reports.noneChecked' : 'reports.noneCarriedOut');
