import { deleteRunsBefore } from '../runs/retention.ts';
import type { Chore } from '../tasks/housekeeping.ts';

const DAY_MS = 86_400_000;

/** Deletes the runs and trials of every organisation that ended longer ago than that. */
export const keepRunsFor =
  (days: number): Chore =>
  async (platform, signal) => {
    const runs = await deleteRunsBefore(platform, new Date(Date.now() - days * DAY_MS), signal);
    if (runs > 0) platform.log.info({ runs, days }, 'Deleted old runs');
  };
