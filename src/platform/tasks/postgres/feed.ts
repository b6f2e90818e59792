/**
 * One worker's jobs. It fetches as many as it has free slots, where pg-boss's own workers would either wait for a
 * whole batch or ask once for each slot.
 */
import { fromKysely, type Job, type PgBoss } from 'pg-boss';
import type { Logger } from 'pino';
import { messageOf } from '../../../definitions/errors.ts';
import type { Db } from '../../store/tables.ts';
import type { Feed, Hold } from '../dispatch.ts';
import { LANES, type Lane } from '../tables.ts';
import { announce, CHANNEL, taskIdOf } from './jobs.ts';

/** For tasks whose time has come, and for when notifications do not arrive, as behind some poolers. */
const IDLE_MS = { urgent: 500, live: 1000, ordinary: 1000 };
const BEAT_MS = 2000;
/** After the database has been away, every job looks lost until its worker has had the time to say otherwise. */
const BEATS_BEFORE_JUDGING = 3;

export async function openFeed(boss: PgBoss, db: Db, wake: (lane: Lane) => void, log: Logger): Promise<Feed> {
  const held = { urgent: new Set<Job>(), live: new Set<Job>(), ordinary: new Set<Job>() };
  let beatsInARow = 0;

  function hold(lane: Lane, job: Job): Hold {
    held[lane].add(job);
    return {
      taskId: taskIdOf(job),
      async finish() {
        await boss.deleteJob(lane, job.id);
        held[lane].delete(job);
      },
      async putOff(waitMs) {
        await db.transaction().execute(async (trx) => {
          const inTransaction = { db: fromKysely(trx) };
          // Given the job and not its id, pg-boss leaves it alone if another worker has it by now.
          await boss.fail(lane, job, undefined, inTransaction);
          await boss.update(lane, undefined, { id: job.id, startAfter: waitMs / 1000, ...inTransaction });
          await announce(trx, lane);
        });
        held[lane].delete(job);
      },
    };
  }

  async function beat(): Promise<void> {
    for (const lane of LANES) if (held[lane].size > 0) await boss.touch(lane, [...held[lane]]);
    if (++beatsInARow >= BEATS_BEFORE_JUDGING && !boss.isMaintaining()) await boss.supervise();
  }

  const beating = setInterval(() => {
    beat().catch((error: unknown) => {
      beatsInARow = 0;
      log.debug({ reason: messageOf(error) }, 'A heartbeat failed');
    });
  }, BEAT_MS);

  const wakeAll = (): void => LANES.forEach(wake);
  const onNotice = (payload: string): void => LANES.filter((lane) => lane === payload).forEach(wake);
  const listening = await boss
    .getDb()
    .listen?.(CHANNEL, onNotice, wakeAll)
    .catch((error: unknown) => log.warn({ reason: messageOf(error) }, 'New tasks will be found by polling'));

  return {
    standsBy: false,
    idleMs: IDLE_MS,
    async take(lane, most) {
      try {
        return (await boss.fetch<object>(lane, { batchSize: most })).map((job) => hold(lane, job));
      } catch (error) {
        beatsInARow = 0;
        throw error;
      }
    },
    async close() {
      clearInterval(beating);
      await listening?.close();
    },
  };
}
