/** Every kind of task. */

import { liveTasks } from '../live/tasks.ts';
import { noticeTasks } from '../notices/notices.ts';
import { runTasks } from '../runs/tasks.ts';
import { scheduleTasks } from '../schedules/fire.ts';
import type { Handlers } from './execute-task.ts';

export const HANDLERS: Handlers = { ...runTasks, ...liveTasks, ...scheduleTasks, ...noticeTasks };
