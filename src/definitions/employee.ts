import type * as z from 'zod';
import { settings } from './parse.ts';
import { schedule } from './schedule.ts';
import { name } from './values.ts';

export const employee = settings({
  agent: name,
  task: name.describe('What it is told to do, each time.'),
  schedule: schedule.optional(),
});

export type EmployeeDefinition = z.output<typeof employee>;
