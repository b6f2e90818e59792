import { failure } from '../definitions/failures.ts';
import { quote } from '../definitions/text.ts';

const MINUTE_MS = 60_000;

/** The moment `now` in ISO 8601: as it is given, or as the clocks of `timeZone` show it. */
export function timeIn(now: string, timeZone: string | undefined): string {
  if (!timeZone) return now;
  const moment = new Date(now);
  const offset = offsetAt(moment, timeZone);
  const [hours = 0, minutes = 0] = offset.slice(1).split(':').map(Number);
  const shiftMs = (offset.startsWith('-') ? -1 : 1) * (hours * 60 + minutes) * MINUTE_MS;
  return new Date(moment.getTime() + shiftMs).toISOString().slice(0, 19) + offset;
}

export const clockNow = (): string => `${new Date().toISOString().slice(0, 19)}Z`;

function offsetAt(moment: Date, timeZone: string): string {
  try {
    const written = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(moment);
    return /GMT([+-]\d\d:\d\d)/.exec(written)?.[1] ?? '+00:00';
  } catch {
    throw failure('builtins.notATimeZone', { name: quote(timeZone, 80) });
  }
}
