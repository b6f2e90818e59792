import * as z from 'zod';
import { failsWith, settings } from './parse.ts';
import { reason } from './reason.ts';
import { name } from './values.ts';

const LONGEST_CRON = 200;

/** Only its shape. The server, which keeps it, also reads the cron and looks up the zone. */
export const schedule = z.union([
  z
    .string()
    .regex(/^nightly$/, failsWith(reason('definitions.schedule')))
    .describe('Every day at 03:00 UTC.'),
  settings({
    cron: name
      .max(LONGEST_CRON, failsWith(reason('definitions.tooLong', { most: LONGEST_CRON })))
      .describe('Minute, hour, day of the month, month and day of the week, such as "0 3 * * *".'),
    timeZone: name.optional().describe('An IANA name, such as Europe/Madrid. By default, UTC.'),
  }),
]);

export type Schedule = z.output<typeof schedule>;
