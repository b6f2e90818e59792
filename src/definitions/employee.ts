import * as z from 'zod';
import { settings } from './parse.ts';
import { reference } from './references.ts';
import { schedule } from './schedule.ts';
import { name } from './values.ts';

export const employee = settings({
  description: z.string().optional().describe('For people. The agent is not told it.'),
  agent: reference('agents'),
  task: name.describe('What it is told to do, each time.'),
  schedule: schedule.optional(),
  paused: z.boolean().default(false).describe('Neither its schedule nor its webhook starts any work.'),
});
