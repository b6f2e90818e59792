import type { TaskHandler } from '../tasks/task.ts';

export const liveTasks: Record<string, TaskHandler> = {};
