import Database from 'better-sqlite3';
import { reason } from '../../definitions/reason.ts';
import type { Actor } from '../access/roles.ts';
import { describeEntry } from '../entries/kinds.ts';
import { saveEntry } from '../entries/save.ts';
import { saveFile } from '../files/save.ts';
import type { Platform } from '../platform.ts';
import { conflict } from '../refusal.ts';
import { SHOP_EVALUATION, SHOP_FILE, shopDatabase, shopEntries } from './shop.ts';
import { SHOP_WORDS } from './shop-words.ts';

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
