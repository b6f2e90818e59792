import { reasonOf } from '../../definitions/errors.ts';
import { redact } from '../../definitions/reason.ts';
import { patiently } from '../store/patience.ts';
import type { TaskHandler } from '../tasks/task.ts';
import { failRun, finishIfWhole, sumUp } from './finish.ts';
import { readyRun } from './ready.ts';
import { PURGE, purgeAttempts } from './retention.ts';
import { Slice } from './slice.ts';
import { advance, runAwaiting, SLICE, type SliceData, SUM_UP } from './tracks.ts';

const workOnSlice: TaskHandler = async ({ subject: id, data }, platform, signal) => {
  const { db, workspaces } = platform;
  const { position, round } = data as SliceData;
  const run = await runAwaiting(db, id, { position, round });
  // An earlier go at this slice may have died between the run's last attempt and its end.
  if (!run) return finishIfWhole(platform, id);
  if (run.status === 'queued') {
    await db
      .updateTable('runs')
      .set({ status: 'running' })
      .where((is) => is.and({ id, round, status: 'queued' }))
      .execute();
  }

  const workspace = await workspaces.current(run.organisationId);
  const ready = await patiently(() => readyRun(platform, workspace, run), signal).catch((error: unknown) => {
    signal.throwIfAborted();
    return failRun(
      platform,
      run,
      redact(reasonOf(error), (text) => workspace.origin.secrets.hideIn(text)),
    );
  });
  if (!ready) return;

  const next = await new Slice(db, run, ready, position).work(signal);
  if (next === undefined) return;
  await patiently(() => advance(platform, run, position, next), signal);
  if (next >= run.facts.planned && run.budget === null) await finishIfWhole(platform, id);
};

export const runTasks: Record<string, TaskHandler> = {
  [SLICE]: workOnSlice,
  [SUM_UP]: ({ subject }, platform) => sumUp(platform, subject),
  [PURGE]: ({ subject }, { db }) => purgeAttempts(db, subject),
};
