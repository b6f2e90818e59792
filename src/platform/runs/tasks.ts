import type { TaskHandler } from '../tasks/task.ts';

export const runTasks: Record<string, TaskHandler> = {};
