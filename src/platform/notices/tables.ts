import type { NoticeView } from '../../definitions/api/runs.ts';
import { integer, nullable, partOf, primary, primaryPartOf, text } from '../store/columns.ts';
import { addColumns, createIndex, type RowOf, tableOf } from '../store/schema.ts';
import type { Trx } from '../store/tables.ts';

export const CHANNELS = ['webhook', 'email'] as const;

const notices = {
  id: primary,
  run_id: partOf('runs'),
  channel: text<(typeof CHANNELS)[number]>(),
  status: text<NoticeView['status']>(),
  tries: integer(),
  /** JSON: why the last try failed, or null. */
  error: text(),
};

const addedToNotices = { error_data: nullable(text()) };

/** JSON: the problems of each evaluation that have been reported and are still there. */
const noticeStates = { entry_id: primaryPartOf('entries'), reported: text() };

export interface NoticeTables {
  notices: RowOf<typeof notices & typeof addedToNotices>;
  notice_states: RowOf<typeof noticeStates>;
}

export async function createNoticeTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'notices', notices).execute();
  await createIndex(trx, 'notices_by_run', 'notices', ['run_id']);
}

export async function extendNoticeTables(trx: Trx): Promise<void> {
  await tableOf(trx, 'notice_states', noticeStates).execute();
  await addColumns(trx, 'notices', addedToNotices);
}
