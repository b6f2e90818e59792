/** Figures and times, as the reader's language writes them. */
import { locale } from './t.ts';

export const number = (value: number, options?: Intl.NumberFormatOptions): string =>
  value.toLocaleString(locale(), options);

export const percent = (rate: number): string => number(rate, { style: 'percent', maximumFractionDigits: 1 });

/** In the currency of the models' prices, which Ensayo does not know. */
export const money = (cost: number): string =>
  number(cost, cost < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });

export function duration(ms: number): string {
  const [unit, value] =
    ms < 1000
      ? ['millisecond', Math.round(ms)]
      : ms < 90_000
        ? ['second', ms / 1000]
        : ['minute', ms / 60_000];
  return number(value, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function size(bytes: number): string {
  if (bytes < 1024) return `${number(bytes)} B`;
  const [unit, value] = bytes < 1024 ** 2 ? ['KiB', bytes / 1024] : ['MiB', bytes / 1024 ** 2];
  // Rounded up, so that what is past a limit never looks within it.
  return `${number(Math.ceil(value * 10) / 10)} ${unit}`;
}

export const moment = (time: string, timeZone?: string): string =>
  new Date(time).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short', timeZone });

export const shortMoment = (time: string): string =>
  new Date(time).toLocaleString(locale(), {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: 'numeric',
  });

export const weekday = (day: number): string =>
  new Date(2023, 0, 1 + day).toLocaleDateString(locale(), { weekday: 'long' });

export const list = (names: readonly string[]): string => new Intl.ListFormat(locale()).format(names);
