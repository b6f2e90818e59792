/** The example shop of the app: a database, three tools, an assistant on scripted models, and an evaluation. */
import { type JsonObject, writeJson } from '../../definitions/json.ts';
import { xmlCall } from '../../definitions/xml-prompt.ts';
import type { Kind } from '../entries/kinds.ts';
import { UPLOAD } from '../entries/references.ts';
import type { ShopWords } from './shop-words.ts';

export const SHOP_FILE = 'shop-example.db';
export const SHOP_EVALUATION = 'shop-example';

const IDS = ['A-118', 'A-121', 'A-127', 'A-130', 'A-133'];

export function shopDatabase({ items }: ShopWords): string {
  const orders = IDS.map((id, index) => `('${id}', '${items[index]}', ${20 + 7 * index}, 0)`);
  return `create table orders (id text primary key, item text not null, euros integer not null, refunded integer not null);
    create table receipts (order_id text not null);
    insert into orders values ${orders.join(', ')};`;
}

function toolsOf(words: ShopWords): Record<string, JsonObject> {
  const input = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
  const common = { type: 'sql', connection: UPLOAD + SHOP_FILE, input };
  const rules: JsonObject[] = [
    { when: { id: 'A-130' }, error: words.bankIsDown },
    { json: [{ refunded: 1 }] },
  ];
  return {
    shop_get_order: { ...common, description: words.getOrder, query: 'select * from orders where id = :id' },
    shop_refund: {
      ...common,
      description: words.refund,
      readOnly: false,
      approval: true,
      query: 'update orders set refunded = 1 where id = :id returning refunded',
      simulation: { type: 'rules', rules },
    },
    shop_send_receipt: {
      ...common,
      description: words.sendReceipt,
      readOnly: false,
      query: 'insert into receipts values (:id) returning 1 as sent',
      simulation: { type: 'fixed', json: [{ sent: 1 }] },
    },
  };
}

/** In the order in which they can be saved. */
export function shopEntries(words: ShopWords): { kind: Kind; name: string; settings: JsonObject }[] {
  const tools = toolsOf(words);
  const used = ['shop_refund', 'shop_get_order', 'shop_refund', 'shop_refund', 'shop_send_receipt'];
  const cases = words.cases.map((written, index) => ({
    ...written,
    id: IDS[index] ?? '',
    tool: used[index] ?? '',
  }));
  const script = (isCareless: boolean): JsonObject => ({
    provider: 'scripted',
    price: isCareless ? { input: 0.1, output: 0.4 } : { input: 1, output: 4 },
    replies: [
      ...cases.map(({ id, tool, answer, carelessAnswer }) => ({
        when: id,
        replies: [
          xmlCall(tool, writeJson({ id })),
          `<final_answer>${(isCareless && carelessAnswer) || answer}</final_answer>`,
        ],
      })),
      `<final_answer>${words.otherwise}</final_answer>`,
    ],
  });
  const scenarios = cases.map(
    ({ name, say, id, tool, contains }): JsonObject => ({
      name,
      steps: [
        {
          say,
          expect: [
            { called: tool, with: { id }, times: 1 },
            { contains, ignoreCase: true },
          ],
        },
      ],
    }),
  );
  const agent = { model: 'shop-scripted', instructions: words.instructions, tools: Object.keys(tools) };
  return [
    { kind: 'models', name: 'shop-scripted', settings: script(false) },
    { kind: 'models', name: 'shop-scripted-light', settings: script(true) },
    ...Object.entries(tools).map(([name, settings]) => ({ kind: 'tools' as const, name, settings })),
    { kind: 'agents', name: 'shop-assistant', settings: agent },
    {
      kind: 'evaluations',
      name: SHOP_EVALUATION,
      settings: { agent: 'shop-assistant', strict: true, scenarios },
    },
  ];
}
