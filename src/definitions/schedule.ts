import * as z from 'zod';
import { settings } from './parse.ts';
import { name } from './values.ts';

export const schedule = z.union([
  z.string().regex(/^nightly$/, 'Give "nightly", or { cron, timeZone }.'),
  settings({ cron: name, timeZone: name.optional() }),
]);

export type Schedule = z.output<typeof schedule>;
