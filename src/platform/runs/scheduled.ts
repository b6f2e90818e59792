import type { Firing } from '../tasks/task.ts';

export const scheduledRun: Firing = async () => async () => {};
