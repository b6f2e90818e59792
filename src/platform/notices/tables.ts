import type { NoticeView } from '../../definitions/api/runs.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export const CHANNELS = ['webhook', 'email'] as const;

export interface NoticeTables {
  notices: {
    id: string;
    run_id: string;
    channel: (typeof CHANNELS)[number];
    status: NoticeView['status'];
    tries: number;
    /** JSON: why the last try failed, or null. */
    error: string;
    error_data: string | null;
  };
  /** JSON: the problems of each evaluation that have been reported and are still there. */
  notice_states: { entry_id: string; reported: string };
}

export async function createNoticeTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('notices')
    .addColumn('id', 'text', primary)
    .addColumn('run_id', 'text', partOf('runs'))
    .addColumn('channel', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('tries', 'integer', required)
    .addColumn('error', 'text', required)
    .execute();
  await schema.createIndex('notices_by_run').on('notices').column('run_id').execute();
}

export async function addNoticeStates({ schema }: Trx): Promise<void> {
  await schema
    .createTable('notice_states')
    .addColumn('entry_id', 'text', (column) => partOf('entries')(column).primaryKey())
    .addColumn('reported', 'text', required)
    .execute();
}

export async function addNoticeErrorData({ schema }: Trx): Promise<void> {
  await schema.alterTable('notices').addColumn('error_data', 'text').execute();
}
