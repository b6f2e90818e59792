/** Queues the notices about a run, delivers them with retries, and reports how each delivery went. */

import type { NoticeView } from '../../definitions/api/runs.ts';
import { EnsayoError, reasonOf } from '../../definitions/errors.ts';
import { type Notify, notify as notifySchema } from '../../definitions/evaluation.ts';
import { readJson, toJson, writeJson } from '../../definitions/json.ts';
import { english, type ReasonOrText, reason, withData } from '../../definitions/reason.ts';
import { lastServerUrl } from '../accounts/server-url.ts';
import type { Platform } from '../platform.ts';
import { newId } from '../store/ids.ts';
import { dataColumn, readReason } from '../store/stored-reason.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { TaskHandler } from '../tasks/task.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { isTemporary, SENDERS } from './channels.ts';
import { chooseEvent, type EndedRun, NOTHING_REPORTED, type Reported } from './choose-event.ts';
import { type Notice, noticeOf } from './notice.ts';
import { problemsIn } from './problems.ts';
import { CHANNELS } from './tables.ts';

const SEND = 'notice.send';
const TRY_MS = 30_000;
const WAITS_S = [2, 30, 300, 1800, 7200];

type TaskData = { evaluationId: string; notice: Notice };

/** The evaluation's present `notify` settings, if it still exists and has any. */
function notifyOf(workspace: Workspace, evaluationId: string): Notify | undefined {
  const given = workspace.list('evaluations').find(({ id }) => id === evaluationId)?.settings.notify;
  return given === undefined ? undefined : notifySchema.parse(given);
}

/** The write locks the row, so two runs that end together cannot both report the same problem. */
async function lockReported(trx: Trx, evaluationId: string): Promise<Reported> {
  const { reported } = await trx
    .insertInto('notice_states')
    .values({ entry_id: evaluationId, reported: writeJson(NOTHING_REPORTED) })
    .onConflict((clash) =>
      clash.column('entry_id').doUpdateSet(({ ref }) => ({ reported: ref('notice_states.reported') })),
    )
    .returning('reported')
    .executeTakeFirstOrThrow();
  return readJson<Reported>(reported);
}

/** If a run's notice reached nobody, its problems count as unreported, so the next run reports them again. */
async function forgetIfUndelivered(trx: Trx, runId: string, evaluationId: string): Promise<void> {
  const rows = await trx.selectFrom('notices').select('status').where('run_id', '=', runId).execute();
  if (rows.every(({ status }) => status === 'failed'))
    await trx.deleteFrom('notice_states').where('entry_id', '=', evaluationId).execute();
}

/** Call it for each run of all an evaluation's scenarios, in the transaction that ends it. */
export async function addNotices(
  { workspaces, queue }: Platform,
  trx: Trx,
  { organisationId, evaluationId, ...run }: EndedRun & { organisationId: string; evaluationId: string },
): Promise<void> {
  const workspace = await workspaces.current(organisationId, trx);
  const notify = notifyOf(workspace, evaluationId);
  if (!notify) return;
  const problems = await problemsIn(trx, workspace, run);
  const { event, reported } = chooseEvent(run, problems, await lockReported(trx, evaluationId), notify.drop);
  await trx
    .updateTable('notice_states')
    .set({ reported: writeJson(reported) })
    .where('entry_id', '=', evaluationId)
    .execute();
  if (!event) return;
  const notice = noticeOf(event, run, problems, {
    organisation: workspace.organisation.name,
    serverUrl: await lastServerUrl(trx),
    language: notify.language ?? 'en',
  });
  const data = toJson({ evaluationId, notice } satisfies TaskData);
  for (const channel of CHANNELS.filter((each) => notify[each] !== undefined)) {
    const id = newId();
    await trx
      .insertInto('notices')
      .values({ id, run_id: run.id, channel, status: 'waiting', tries: 0, error: 'null' })
      .execute();
    await queue.add(trx, [{ kind: SEND, organisationId, subject: id, data, lane: 'urgent' }]);
  }
}

const sendNotice: TaskHandler = async ({ organisationId, subject: id, data }, platform, stopping) => {
  const { db, workspaces, queue, log } = platform;
  const row = await db.selectFrom('notices').selectAll().where('id', '=', id).executeTakeFirst();
  if (row?.status !== 'waiting') return;
  const { channel, tries } = row;
  const { evaluationId, notice } = data as unknown as TaskData;
  const workspace = await workspaces.current(organisationId);
  const notify = notifyOf(workspace, evaluationId);
  let error: ReasonOrText | undefined;
  let waitS: number | undefined;
  try {
    if (notify?.[channel] === undefined) throw new EnsayoError('refused', reason('notices.noLongerWanted'));
    const signal = AbortSignal.any([stopping, AbortSignal.timeout(TRY_MS)]);
    await SENDERS[channel]({ id, notice, notify, workspace, signal });
  } catch (fault) {
    stopping.throwIfAborted();
    error = workspace.origin.secrets.hideInReason(reasonOf(fault));
    waitS = isTemporary(fault) ? WAITS_S[tries] : undefined;
    log.warn({ notice: id, run: row.run_id, channel, reason: english(error) }, 'A notice was not delivered');
  }
  const status = error === undefined ? 'sent' : waitS === undefined ? 'failed' : 'waiting';
  await db.transaction().execute(async (trx) => {
    const isFirstToEnd = await trx
      .updateTable('notices')
      .set({
        status,
        tries: tries + 1,
        error: writeJson(error ? english(error) : null),
        error_data: dataColumn(error),
      })
      .where((is) => is.and({ id, tries }))
      .returning('id')
      .executeTakeFirst();
    if (isFirstToEnd && status === 'failed') await forgetIfUndelivered(trx, row.run_id, evaluationId);
    if (!isFirstToEnd || waitS === undefined) return;
    const notBefore = new Date(Date.now() + waitS * 1000);
    await queue.add(trx, [{ kind: SEND, organisationId, subject: id, data, notBefore, lane: 'urgent' }]);
  });
};

export const noticeTasks: Record<string, TaskHandler> = { [SEND]: sendNotice };

export async function noticesOf(db: Db, runId: string): Promise<NoticeView[]> {
  const rows = await db
    .selectFrom('notices')
    .select(['id', 'channel', 'status', 'tries', 'error', 'error_data'])
    .where('run_id', '=', runId)
    .orderBy('id')
    .execute();
  return rows.map(({ error, error_data, ...row }) => {
    const said = readReason(error, error_data);
    return { ...row, ...(said && withData('error', said)) };
  });
}
