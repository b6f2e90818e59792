/** When a schedule is due. */

import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { invalid } from '../../definitions/errors.ts';
import { nearestName } from '../../definitions/names.ts';
import { type Reason, reason, sentences } from '../../definitions/reason.ts';
import type { Schedule } from '../../definitions/schedule.ts';
import { quote } from '../../definitions/text.ts';
import { DAY_MS } from '../store/ids.ts';

export interface Timing {
  cron: string;
  timeZone: string;
}

const NIGHTLY: Timing = { cron: '0 3 * * *', timeZone: 'UTC' };
/** From the second, which may be left out, to the day of the week. */
const FIELD_RANGES = ['0-59', '0-59', '0-23', '1-31', '1-12', '0-7'];

/** Refuses, by its field, a schedule that cannot be kept. */
export function timingOf(schedule: Schedule): Timing {
  if (typeof schedule === 'string') return NIGHTLY;
  const timing = { cron: schedule.cron.trim().split(/\s+/).join(' '), timeZone: schedule.timeZone ?? 'UTC' };
  try {
    zoneNamed(timing.timeZone);
  } catch {
    const name = nearestName(timing.timeZone, Intl.supportedValuesOf('timeZone'));
    const advice = name ? reason('text.didYouMean', { name }) : reason('schedules.zoneExample');
    throw invalid(
      ['schedule', 'timeZone'],
      reason('schedules.noSuchZone', { zone: quote(timing.timeZone, 60), advice }),
    );
  }
  const fault = faultIn(timing);
  if (fault) throw invalid(['schedule', 'cron'], sentences(fault, reason('schedules.cronExample')));
  return timing;
}

function faultIn(timing: Timing): Reason | undefined {
  const cron = quote(timing.cron, 60);
  const fields = timing.cron.split(' ');
  const isShorthand = timing.cron.startsWith('@') && canParse(fields);
  // The parser would fill in missing fields, and pick another value for an H each time.
  if (!isShorthand && ![5, 6].includes(fields.length)) return reason('schedules.fieldCount', { cron });
  if (/\bH\b/i.test(timing.cron)) return reason('schedules.hasH', { cron });
  for (const [index, field] of fields.entries()) {
    if (canParse(fields.map(() => '*').with(index, field))) continue;
    const range = FIELD_RANGES.at(index - fields.length) ?? '';
    return reason('schedules.badField', { cron, field: quote(field, 60), range });
  }
  // Valid fields may still name an impossible date, such as 30 February.
  return canParse(fields) && nextDue(timing, new Date()) ? undefined : reason('schedules.neverDue', { cron });
}

function canParse(fields: string[]): boolean {
  try {
    CronExpressionParser.parse(fields.join(' '));
    return true;
  } catch {
    return false;
  }
}

/**
 * The first due time later than `after`, if there is one. A time of day that the clocks skip is due when it would
 * have come, and one that they show twice is due the first time. What is due every hour is due in a repeated one too.
 */
export function nextDue({ cron, timeZone }: Timing, after: Date): Date | undefined {
  const inZone = CronExpressionParser.parse(cron, { tz: timeZone, currentDate: after });
  const due =
    inZone.fields.hour.values.length === 24 ? nextOrNever(inZone) : nextTimeOfDay(cron, timeZone, +after);
  return Number.isFinite(due) ? new Date(due) : undefined;
}

/**
 * In the hour after the clocks change, the parser misses a skipped time and gives a repeated time twice. So it works
 * on wall-clock times as if they were UTC, and a `Zone` turns those into real moments.
 */
function nextTimeOfDay(cron: string, timeZone: string, after: number): number {
  const zone = zoneNamed(timeZone);
  const offsets = new Set([zone.offsetAt(after - DAY_MS), zone.offsetAt(after)]);
  const candidates = [...offsets].map((offset) => {
    const clockTimes = CronExpressionParser.parse(cron, { tz: 'UTC', currentDate: new Date(after + offset) });
    for (;;) {
      const clockTime = nextOrNever(clockTimes);
      const moment = Number.isFinite(clockTime) ? zone.momentOf(clockTime) : clockTime;
      if (moment > after) return moment;
    }
  });
  return Math.min(...candidates);
}

/** The parser throws when it gives up looking. */
function nextOrNever(times: CronExpression): number {
  try {
    return times.next().getTime();
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

export function dueTimes(timing: Timing, after: Date, count: number): Date[] {
  const due = count > 0 ? nextDue(timing, after) : undefined;
  return due ? [due, ...dueTimes(timing, due, count - 1)] : [];
}

/** Converts between real moments and a time zone's wall-clock times. Both are in milliseconds since 1970. */
interface Zone {
  /** How far its clocks are ahead of UTC at a moment. */
  offsetAt(moment: number): number;
  /** For a time that the clocks show twice, the first moment. For one that they skip, when it would have come. */
  momentOf(clockTime: number): number;
}

/** Throws if there is no such zone. */
function zoneNamed(timeZone: string): Zone {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });

  function offsetAt(moment: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(moment)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }

  function momentOf(clockTime: number): number {
    const before = clockTime - offsetAt(clockTime - DAY_MS);
    const after = clockTime - offsetAt(clockTime + DAY_MS);
    const shows = (moment: number): boolean => moment + offsetAt(moment) === clockTime;
    return shows(before) || !shows(after) ? before : after;
  }

  return { offsetAt, momentOf };
}
