import { fromKysely, type PgBoss } from 'pg-boss';
import type { Logger } from 'pino';
import { EnsayoError, messageOf } from '../../../definitions/errors.ts';
import type { Db } from '../../store/tables.ts';
import type { Dispatch } from '../dispatch.ts';
import { LANES } from '../tables.ts';
import { openFeed } from './feed.ts';
import { addJobs, startBoss } from './jobs.ts';
import { restoreJobs } from './restore-jobs.ts';

export async function postgresDispatch(db: Db, url: string, log: Logger): Promise<Dispatch> {
  const boss: PgBoss = await startBoss(url, log).catch((error: unknown) => {
    throw new EnsayoError('no_store', `The queue cannot be opened: ${messageOf(error)}. Check --database.`);
  });
  return {
    added: (trx, rows) => addJobs(boss, trx, rows),
    async dropped(trx, rows) {
      for (const lane of LANES) {
        // The job of one that has begun is its worker's to remove: the two could otherwise lock each other out.
        const ids = rows.filter((row) => row.lane === lane && row.starts === 0).map(({ id }) => id);
        if (ids.length > 0) await boss.deleteJob(lane, ids, { db: fromKysely(trx) });
      }
    },
    async open(wake) {
      await restoreJobs(boss, db);
      return openFeed(boss, db, wake, log);
    },
    close: () => boss.stop({ graceful: false }),
  };
}
