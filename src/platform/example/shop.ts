/** The example shop of the app: a database, three tools, an assistant on scripted models, and an evaluation. */

import Database from 'better-sqlite3';
import { type JsonObject, writeJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { xmlCall } from '../../definitions/xml-prompt.ts';
import type { Actor } from '../access/roles.ts';
import { describeEntry, type Kind } from '../entries/kinds.ts';
import { UPLOAD } from '../entries/references.ts';
import { saveEntry } from '../entries/save.ts';
import { saveFile } from '../files/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import { SHOP_WORDS, type ShopWords } from './shop-words.ts';

const SHOP_FILE = 'shop-example.db';
const SHOP_EVALUATION = 'shop-example';

const IDS = ['A-118', 'A-121', 'A-127', 'A-130', 'A-133'];

function shopDatabase({ items }: ShopWords): string {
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
function shopEntries(words: ShopWords): { kind: Kind; name: string; settings: JsonObject }[] {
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

export async function addShop(
  platform: Platform,
  actor: Actor,
  language: keyof typeof SHOP_WORDS,
): Promise<{ evaluation: string }> {
  const words = SHOP_WORDS[language];
  const entries = shopEntries(words);
  const file = { kind: 'files', name: SHOP_FILE, isNew: true } as const;
  const workspace = await platform.workspaces.current(actor.organisationId);
  // The example must never come to use something of the organisation's own.
  const taken = [file, ...entries].find(
    ({ kind, name }) => workspace.find(kind, name) ?? (kind === 'tools' && workspace.providerOf(name)),
  );
  if (taken) throw conflict(reason('accounts.exampleNameTaken', { entry: describeEntry(taken) }));

  const database = new Database().exec(shopDatabase(words));
  const bytes = database.serialize();
  database.close();
  await saveFile(platform, actor, file, bytes);
  for (const entry of entries) await saveEntry(platform, actor, { ...entry, isNew: true });
  return { evaluation: SHOP_EVALUATION };
}
