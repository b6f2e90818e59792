import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';

export const CHANNELS = ['webhook', 'email'] as const;
export const NOTICE_STATUSES = ['waiting', 'sent', 'failed'] as const;

export interface NoticeTables {
  notices: {
    id: string;
    run_id: string;
    channel: (typeof CHANNELS)[number];
    status: (typeof NOTICE_STATUSES)[number];
    tries: number;
    /** JSON: why the last try failed, or null. */
    error: string;
  };
  /** What has been told of each evaluation and is still so, as JSON. It is not told again. */
  notice_states: { entry_id: string; told: string };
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
    .addColumn('told', 'text', required)
    .execute();
}
