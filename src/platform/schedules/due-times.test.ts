import { expect, test } from 'vitest';
import { dueTimes, nextDue } from './due-times.ts';

const MINUTE_MS = 60_000;
const short = (time) => time.toISOString().slice(5, 16);

// Each list is in UTC, and starts at the last due time before the clocks change.
const CHANGES = [
  ['a skipped time', '30 2 * * *', 'Europe/Madrid', ['03-28T01:30', '03-29T01:30', '03-30T00:30']],
  ['a repeated time', '30 2 * * *', 'Europe/Madrid', ['10-24T00:30', '10-25T00:30', '10-26T01:30']],
  [
    'the start of a skipped hour',
    '0 2 * * *',
    'America/New_York',
    ['03-07T07:00', '03-08T07:00', '03-09T06:00'],
  ],
  [
    'the start of a repeated hour',
    '0 1 * * *',
    'America/New_York',
    ['10-31T05:00', '11-01T05:00', '11-02T06:00'],
  ],
  ['the end of a repeated hour', '0 3 * * *', 'Europe/Madrid', ['10-24T01:00', '10-25T02:00', '10-26T02:00']],
  [
    'a repeated hour and the next',
    '5 2,3 * * *',
    'Europe/Madrid',
    ['10-25T00:05', '10-25T02:05', '10-26T01:05'],
  ],
  ['a skipped midnight', '30 0 * * *', 'America/Santiago', ['09-05T04:30', '09-06T04:30', '09-07T03:30']],
  ['a skipped half hour', '15 2 * * *', 'Australia/Lord_Howe', ['10-02T15:45', '10-03T15:45', '10-04T15:15']],
  [
    'a repeated half hour',
    '45 1 * * *',
    'Australia/Lord_Howe',
    ['04-03T14:45', '04-04T14:45', '04-05T15:15'],
  ],
  ['every hour, in spring', '30 * * * *', 'Europe/Madrid', ['03-29T00:30', '03-29T01:30', '03-29T02:30']],
  ['every hour, in autumn', '30 * * * *', 'Europe/Madrid', ['10-25T00:30', '10-25T01:30', '10-25T02:30']],
];

test.each(CHANGES)('%s is due once, whenever it is asked', (_name, cron, timeZone, expected) => {
  const times = expected.map((time) => Date.parse(`2026-${time}Z`));
  expect(dueTimes({ cron, timeZone }, new Date(times[0] - 1), 3).map(short)).toEqual(expected);
  for (let asked = times[0]; asked < times[2]; asked += 15 * MINUTE_MS) {
    const due = nextDue({ cron, timeZone }, new Date(asked));
    expect(+due, `asked at ${short(new Date(asked))}`).toBe(times.find((time) => time > asked));
  }
});
