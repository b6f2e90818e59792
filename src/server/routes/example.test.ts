import { describe, expect, test } from 'vitest';
import { storesFor } from '../../../test/server.ts';
import { apiAt, reaching } from '../../../test/server-runs.ts';

const stores = await storesFor('the example shop');

describe.each(stores)('$name', (store) => {
  const site = store.shared();

  test.each(['en', 'es'])(
    'in %s it passes, its lighter model fails once, and no order is refunded',
    async (language) => {
      const { builder } = await site().organisation();
      const { evaluation } = (await builder.post('/examples/shop', { language })).body;
      const { id } = (
        await builder.post(`/evaluations/${evaluation}/trials`, { model: 'shop-scripted-light', repeat: 2 })
      ).body;
      const { baseline, candidate, differing } = await reaching(builder, `/trials/${id}`);
      expect([baseline.summary.passRate, candidate.summary.passRate]).toEqual([1, 0.8]);

      const attemptsAt = async (scenario) =>
        (await builder.get(`/runs/${candidate.id}/attempts?${new URLSearchParams({ scenario })}`)).body;
      expect(await attemptsAt(differing[0].scenario)).toMatchObject({
        items: [
          { status: 'failed', repeat: 1 },
          { status: 'failed', repeat: 2 },
        ],
        next: null,
      });
      expect((await attemptsAt('none such')).items).toEqual([]);
      const { output } = (await builder.post('/tools/shop_get_order/call', { input: { id: 'A-118' } })).body;
      expect(output).toMatchObject([{ refunded: 0 }]);
    },
  );

  test("it is refused whole when one of its names is the organisation's own", async () => {
    const { builder } = await site().organisation();
    await builder.put('/tools/shop_refund', apiAt('https://shop.example/refunds'));
    expect(await builder.post('/examples/shop')).toMatchObject({
      status: 409,
      text: expect.stringContaining('shop_refund'),
    });
    expect((await builder.get('/models')).body.items).toEqual([]);
  });
});
