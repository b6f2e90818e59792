/** Notes that a notice is due, tries to hand it over, and says how that went. */
import { messageOf } from '../../definitions/errors.ts';
import { readJson, toJson, writeJson } from '../../definitions/json.ts';
import { type Notify, notify as notifySchema } from '../../definitions/notify.ts';
import { lastServerUrl } from '../accounts/server-url.ts';
import type { Platform } from '../platform.ts';
import { newId } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';
import type { TaskHandler } from '../tasks/task.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { mayPass, SENDERS } from './channels.ts';
import { type EndedRun, NOTHING_TOLD, newsOf, type Told } from './news.ts';
import { type Notice, noticeOf } from './notice.ts';
import { CHANNELS } from './tables.ts';
import { troubleIn } from './trouble.ts';

const SEND = 'notice.send';
const TRY_MS = 30_000;
const WAITS_S = [2, 30, 300, 1800, 7200];

type Data = { evaluationId: string; notice: Notice };

/** As the evaluation has it now, if it still exists. */
function notifyOf(workspace: Workspace, evaluationId: string): Notify | undefined {
  const given = workspace.list('evaluations').find(({ id }) => id === evaluationId)?.settings.notify;
  return given === undefined ? undefined : notifySchema.parse(given);
}

/** Another run of the evaluation that ends now waits for this transaction, so that only one of them tells. */
async function lockTold(trx: Trx, evaluationId: string): Promise<Told> {
  const { told } = await trx
    .insertInto('notice_states')
    .values({ entry_id: evaluationId, told: writeJson(NOTHING_TOLD) })
    .onConflict((clash) =>
      clash.column('entry_id').doUpdateSet(({ ref }) => ({ told: ref('notice_states.told') })),
    )
    .returning('told')
    .executeTakeFirstOrThrow();
  return readJson<Told>(told);
}

/** If a run's notice reached nobody, the next run tells all that is wrong afresh. */
async function forgetIfUnheard(trx: Trx, runId: string, evaluationId: string): Promise<void> {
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
  const trouble = await troubleIn(trx, workspace, run);
  const { event, told } = newsOf(run, trouble, await lockTold(trx, evaluationId), notify.drop);
  await trx
    .updateTable('notice_states')
    .set({ told: writeJson(told) })
    .where('entry_id', '=', evaluationId)
    .execute();
  if (!event) return;
  const place = { organisation: workspace.organisation.name, serverUrl: await lastServerUrl(trx) };
  const notice = noticeOf(event, run, trouble, place);
  const data = toJson({ evaluationId, notice } satisfies Data);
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
  const { evaluationId, notice } = data as unknown as Data;
  const workspace = await workspaces.current(organisationId);
  const notify = notifyOf(workspace, evaluationId);
  let error: string | null = null;
  let waitS: number | undefined;
  try {
    if (notify?.[channel] === undefined) throw new Error('The evaluation no longer asks for this notice.');
    const signal = AbortSignal.any([stopping, AbortSignal.timeout(TRY_MS)]);
    await SENDERS[channel]({ id, notice, notify, workspace, signal });
  } catch (fault) {
    stopping.throwIfAborted();
    error = workspace.origin.secrets.hideIn(messageOf(fault));
    waitS = mayPass(fault) ? WAITS_S[tries] : undefined;
    log.warn({ notice: id, run: row.run_id, channel, reason: error }, 'A notice was not delivered');
  }
  const status = error === null ? 'sent' : waitS === undefined ? 'failed' : 'waiting';
  await db.transaction().execute(async (trx) => {
    const isFirstToEnd = await trx
      .updateTable('notices')
      .set({ status, tries: tries + 1, error: writeJson(error) })
      .where((is) => is.and({ id, tries }))
      .returning('id')
      .executeTakeFirst();
    if (isFirstToEnd && status === 'failed') await forgetIfUnheard(trx, row.run_id, evaluationId);
    if (!isFirstToEnd || waitS === undefined) return;
    const notBefore = new Date(Date.now() + waitS * 1000);
    await queue.add(trx, [{ kind: SEND, organisationId, subject: id, data, notBefore, lane: 'urgent' }]);
  });
};

export const noticeTasks: Record<string, TaskHandler> = { [SEND]: sendNotice };

export async function noticesOf(db: Db, runId: string): Promise<object[]> {
  const rows = await db
    .selectFrom('notices')
    .select(['id', 'channel', 'status', 'tries', 'error'])
    .where('run_id', '=', runId)
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...row, error: readJson(row.error) ?? undefined }));
}
