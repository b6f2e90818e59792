import * as z from 'zod';
import { reasonSchema } from '../records/values.ts';
import { schedule } from '../schedule.ts';

export const scheduleViewSchema = z.object({
  kind: z.enum(['evaluations', 'employees']),
  name: z.string(),
  schedule: schedule.optional(),
  paused: z.boolean(),
  nextDueAt: z.iso.datetime().nullable().describe('In the past while no worker is running.'),
  lastDueAt: z.iso.datetime().nullable(),
  lastProblem: z.string().optional().describe('Why nothing was started at the last due time.'),
  lastProblemData: reasonSchema.optional(),
});

export const dueTimesSchema = z.object({
  cron: z.string(),
  timeZone: z.string(),
  times: z.array(z.iso.datetime()),
});

export type ScheduleView = z.output<typeof scheduleViewSchema>;
