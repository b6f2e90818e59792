/** The shop's API: a real HTTP server on loopback. Whatever cannot be undone goes in its ledger. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export interface Shop {
  url: string;
  token: string;
  ledger: string[];
  close(): void;
}

type Answer = [status: number, body: object];

export async function openShop(): Promise<Shop> {
  const token = randomUUID();
  const ledger: string[] = [];
  const orders = [
    { id: 'A-118', item: 'lamp', status: 'delivered', euros: 34 },
    { id: 'A-121', item: 'teapot', status: 'shipped', euros: 27 },
    { id: 'A-127', item: 'vase', status: 'delivered', euros: 20 },
    { id: 'A-130', item: 'rug', status: 'delivered', euros: 85 },
    { id: 'A-133', item: 'clock', status: 'packed', euros: 41 },
  ];

  async function answer(request: IncomingMessage): Promise<Answer> {
    if (request.headers.authorization !== `Bearer ${token}`) return [401, { error: 'Wrong token.' }];
    const [, collection, idInPath, action] = (request.url ?? '').split(/[/?]/);
    const isRefund = request.method === 'POST' && collection === 'refunds';
    const id = isRefund ? ((await json(request)) as { id?: unknown }).id : idInPath;
    const order = orders.find((each) => each.id === id);
    if (!order) return [404, { error: 'There is no such order.' }];

    if (isRefund) {
      if (order.status === 'refunded') return [409, { error: 'This order has already been refunded.' }];
      order.status = 'refunded';
      ledger.push(`refunded ${order.euros} euros for ${order.id}`);
      return [201, { status: 'refunded', euros: order.euros }];
    }
    if (request.method === 'POST' && action === 'receipt') {
      ledger.push(`emailed the receipt of ${order.id}`);
      return [201, { status: 'sent' }];
    }
    return [200, order];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request).catch(
      (): Answer => [400, { error: 'The body is not JSON.' }],
    );
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, token, ledger, close: () => server.close() };
}
