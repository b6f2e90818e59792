import type { Firing } from '../tasks/task.ts';

export const scheduledWork: Firing = async () => async () => {};
