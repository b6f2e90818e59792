/** What the audit log says of an entry: which settings changed, but not their values, which may be secret. */

import { isDeepStrictEqual } from 'node:util';
import { describePath } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import type { Actor } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import type { Trx } from '../store/tables.ts';
import { type Change, type Entry, keyOf } from './entry.ts';
import { KINDS } from './kinds.ts';
import { simulationsIn } from './references.ts';

const differing = (before: Record<string, unknown>, after: Record<string, unknown>): string[] =>
  Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));

const simulationsByField = (entry: Entry | undefined): Record<string, JsonObject> =>
  Object.fromEntries(
    (entry ? simulationsIn(entry) : []).map(({ path, simulation }) => [describePath(path), simulation]),
  );

export async function auditSave(trx: Trx, actor: Actor, { entry, earlier }: Change): Promise<void> {
  const fields = differing(earlier?.settings ?? {}, entry.settings);
  const action = `${KINDS[entry.kind].noun}.${earlier ? 'changed' : 'created'}` as const;
  await audit(trx, actor, action, keyOf(entry), { fields });
  const [before, after] = [simulationsByField(earlier), simulationsByField(entry)];
  const changes = differing(before, after).map((field) => ({
    field,
    from: before[field]?.type ?? 'none',
    to: after[field]?.type ?? 'none',
  }));
  if (changes.length > 0) await audit(trx, actor, 'simulation.changed', keyOf(entry), { changes });
}
