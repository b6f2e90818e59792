import { newId, now } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';

/** What the operator has granted to one organisation, by loading a project into it. */
export interface Grants {
  /** Private hosts that it may reach. */
  hosts?: string[];
  /** Where the project's relative paths start. */
  folder?: string;
}

/** Creates the organisation unless it exists, and returns its id. */
export async function ensureOrganisation(db: Db, name: string): Promise<string> {
  await db
    .insertInto('organisations')
    .values({ id: newId(), name, revision: 0, grants: '{}', created_at: now() })
    .onConflict((clash) => clash.column('name').doNothing())
    .execute();
  const query = db.selectFrom('organisations').select('id').where('name', '=', name);
  return (await query.executeTakeFirstOrThrow()).id;
}

/** Writing the row locks it, so even a rise of 0 keeps other changes out until the transaction ends. */
export async function raiseRevision(trx: Trx, id: string, by: 0 | 1): Promise<void> {
  await trx
    .updateTable('organisations')
    .set((row) => ({ revision: row('revision', '+', by) }))
    .where('id', '=', id)
    .execute();
}
