/** When a schedule is due. */
import { type CronExpression, CronExpressionParser } from 'cron-parser';
import { invalid, messageOf } from '../../definitions/errors.ts';
import type { Schedule } from '../../definitions/schedule.ts';
import { quote, suggest } from '../../definitions/text.ts';
import { DAY_MS, zoneNamed } from './zones.ts';

export interface Timing {
  cron: string;
  timeZone: string;
}

const NIGHTLY: Timing = { cron: '0 3 * * *', timeZone: 'UTC' };
const EXAMPLE = 'Give minute, hour, day of the month, month and day of the week, such as "0 3 * * *".';

/** Refuses, by its field, a schedule that cannot be kept. */
export function timingOf(schedule: Schedule): Timing {
  if (typeof schedule === 'string') return NIGHTLY;
  const timing = { cron: schedule.cron.trim().split(/\s+/).join(' '), timeZone: schedule.timeZone ?? 'UTC' };
  try {
    zoneNamed(timing.timeZone);
  } catch {
    const nearest = suggest(timing.timeZone, Intl.supportedValuesOf('timeZone'));
    const advice = nearest.startsWith('Did') ? nearest : 'Give one such as Europe/Madrid or UTC.';
    throw invalid(['schedule', 'timeZone'], `There is no time zone ${quote(timing.timeZone, 60)}. ${advice}`);
  }
  const fault = faultIn(timing);
  if (fault) throw invalid(['schedule', 'cron'], `${quote(timing.cron, 60)} ${fault}. ${EXAMPLE}`);
  return timing;
}

function faultIn(timing: Timing): string | undefined {
  const { cron } = timing;
  // The parser would fill in missing fields, and pick another value for an H each time.
  if (!cron.startsWith('@') && ![5, 6].includes(cron.split(' ').length))
    return 'does not have five fields, or six with the second first';
  if (/\bH\b/i.test(cron)) return 'has an H, which stands for no certain time';
  try {
    CronExpressionParser.parse(cron);
  } catch (error) {
    const reason = messageOf(error).replace(/\.$/, '');
    return reason.includes('explicit day of month') ? 'is never due' : `cannot be read (${reason})`;
  }
  return nextDue(timing, new Date()) ? undefined : 'is never due';
}

/**
 * The first due time later than `after`, if there is one. A time of day that the clocks skip is due when it would
 * have come, and one that they show twice is due the first time. What is due every hour is due in a repeated one too.
 */
export function nextDue({ cron, timeZone }: Timing, after: Date): Date | undefined {
  const inZone = CronExpressionParser.parse(cron, { tz: timeZone, currentDate: after });
  const due = inZone.fields.hour.values.length === 24 ? step(inZone) : nextTimeOfDay(cron, timeZone, +after);
  return Number.isFinite(due) ? new Date(due) : undefined;
}

/**
 * The parser's own reckoning in a zone depends on where it starts: asked during the hour after a change of the
 * clocks, it loses a skipped time and gives a repeated one again. So it is given only what the clocks show.
 */
function nextTimeOfDay(cron: string, timeZone: string, after: number): number {
  const zone = zoneNamed(timeZone);
  const offsets = new Set([zone.offsetAt(after - DAY_MS), zone.offsetAt(after)]);
  const candidates = [...offsets].map((offset) => {
    const readings = CronExpressionParser.parse(cron, { tz: 'UTC', currentDate: new Date(after + offset) });
    for (;;) {
      const reading = step(readings);
      const moment = Number.isFinite(reading) ? zone.momentOf(reading) : reading;
      if (moment > after) return moment;
    }
  });
  return Math.min(...candidates);
}

/** The parser throws when it gives up looking. */
function step(times: CronExpression): number {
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
