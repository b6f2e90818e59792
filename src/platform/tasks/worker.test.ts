import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../../test/databases.ts';
import { storesFor } from '../../../test/server.ts';
import { startWorker } from './worker.ts';

const stores = await storesFor('workers');

describe.each(stores)('on $name', (store) => {
  test('a task runs if its transaction commits', async () => {
    const site = await store.site();
    const platform = await site.platform();
    const { id } = await site.organisation();
    const done = [];
    const worker = await startWorker(platform, {
      concurrency: 2,
      handlers: { note: async (t) => void done.push(t.data) },
    });
    onTestFinished(worker.stop);
    await platform.db.transaction().execute((trx) =>
      platform.queue.add(
        trx,
        [1, 2, 3].map((data) => ({ kind: 'note', organisationId: id, subject: 's', data })),
      ),
    );
    await eventually(() => expect(done.toSorted()).toEqual([1, 2, 3]));
  });
});
