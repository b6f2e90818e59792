import { newId, now } from '../store/ids.ts';
import type { Db } from '../store/tables.ts';

/** What the operator has granted to one organisation, by loading a project into it. */
export interface Grants {
  /** Private hosts that it may reach. */
  hosts?: string[];
  /** Where the project's relative paths start. */
  folder?: string;
}

/** Gives its id. */
export async function ensureOrganisation(db: Db, name: string): Promise<string> {
  await db
    .insertInto('organisations')
    .values({ id: newId(), name, revision: 0, grants: '{}', created_at: now() })
    .onConflict((clash) => clash.column('name').doNothing())
    .execute();
  const query = db.selectFrom('organisations').select('id').where('name', '=', name);
  return (await query.executeTakeFirstOrThrow()).id;
}
