/** Pass rates in the reader's language. */
import {
  describeErrors,
  describeRate,
  describeRateAndErrors,
  type NumberStyle,
} from '../../../../src/definitions/findings/rates.ts';
import { hasPassRate } from '../../../../src/definitions/pass-rate.ts';
import type { Rated } from '../../../../src/definitions/records.ts';
import { number, percent } from '../../words/format.ts';
import { say } from '../../words/t.ts';

export const LOCAL_NUMBERS: NumberStyle = { number, percent };

export const NO_FIGURE = '–';

export const couldNotRun = (errored: number): string => say(describeErrors(errored));

export const rateFigure = (rated: Rated): string =>
  hasPassRate(rated) ? say(describeRate(rated, LOCAL_NUMBERS)) : NO_FIGURE;

export function rateText(rated: Rated): string {
  if (hasPassRate(rated)) return say(describeRateAndErrors(rated, LOCAL_NUMBERS));
  return rated.errored > 0 ? couldNotRun(rated.errored) : NO_FIGURE;
}
