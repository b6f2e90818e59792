/** What the clocks of a time zone show. A reading of them is counted in milliseconds, as if it were UTC. */

export const DAY_MS = 86_400_000;

export interface Zone {
  /** How far its clocks are ahead of UTC at a moment. */
  offsetAt(moment: number): number;
  /** Of two moments with this reading, the first. For one that is skipped, when it would have come. */
  momentOf(reading: number): number;
}

/** Throws if there is no such zone. */
export function zoneNamed(timeZone: string): Zone {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });

  function offsetAt(moment: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(moment)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }

  function momentOf(reading: number): number {
    const before = reading - offsetAt(reading - DAY_MS);
    const after = reading - offsetAt(reading + DAY_MS);
    const shows = (moment: number): boolean => moment + offsetAt(moment) === reading;
    return shows(before) || !shows(after) ? before : after;
  }

  return { offsetAt, momentOf };
}
