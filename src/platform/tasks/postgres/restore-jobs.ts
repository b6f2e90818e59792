import type { PgBoss } from 'pg-boss';
import type { Db } from '../../store/tables.ts';
import { OUT_OF_LINE } from '../turns.ts';
import { addJobs, type Placed, secondsUntil } from './jobs.ts';

const ROWS_AT_ONCE = 1000;

/** The rows are the truth, and may have come from a backup. Gives each a job, and sets each wait by this clock. */
export async function restoreJobs(boss: PgBoss, db: Db): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: Placed[] = await db
      .selectFrom('tasks')
      .select(['id', 'lane', 'turn', 'not_before'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(ROWS_AT_ONCE)
      .execute();
    await addJobs(boss, db, rows);
    for (const { id, lane, not_before } of rows.filter(({ turn }) => turn === OUT_OF_LINE))
      await boss.update(lane, undefined, { id, startAfter: secondsUntil(not_before) });
    after = rows.at(-1)?.id;
  }
}
