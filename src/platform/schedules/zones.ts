import { DAY_MS } from '../store/ids.ts';
/** Converts between real moments and a time zone's wall-clock times. Both are in milliseconds since 1970. */

export interface Zone {
  /** How far its clocks are ahead of UTC at a moment. */
  offsetAt(moment: number): number;
  /** For a time that the clocks show twice, the first moment. For one that they skip, when it would have come. */
  momentOf(clockTime: number): number;
}

/** Throws if there is no such zone. */
export function zoneNamed(timeZone: string): Zone {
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
