/** An entry is one named definition of an organisation: a tool, a model, an agent, and so on. */

import type { LockedConnector } from '../../definitions/connector.ts';
import { DefinitionError, mapProblems, type Problem } from '../../definitions/errors.ts';
import { type JsonObject, readJson, writeJson } from '../../definitions/json.ts';
import { nounFor } from '../../definitions/names.ts';
import { parse } from '../../definitions/parse.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Tables, Trx } from '../store/tables.ts';
import { type DefinitionOf, KINDS, type Kind } from './kinds.ts';
import type { Shares } from './sharing.ts';

/** What is stored encrypted. */
export interface Content {
  /** As they were written, without defaults. */
  settings: JsonObject;
  /** The id of each entry that it names, by key. A later entry of the same name is not the one that was meant. */
  pins: Record<string, string>;
  /** When it first named each file that it has ever named, by the file's id. */
  uploads?: Record<string, string> | undefined;
  /** A connector's accepted version. */
  source?: LockedConnector;
  /** The id of the publication that a connector subscribes to. */
  subscription?: string;
  /** Secrets inside settings that are otherwise shown: values from the operator's environment, and marked parts. */
  variables?: string[];
  /** A hash of what the operator's project said of it. Any other save removes it. */
  loaded?: string;
}

export interface Entry<Of extends Kind = Kind> extends Content {
  id: string;
  kind: Of;
  name: string;
  revision: number;
  shares: Shares;
  /** Each is a member's id, or null for the operator. */
  ownerId: string | null;
  savedBy: string | null;
  savedAt: string;
}

/** An entry as a save leaves it, and as it was before, if it existed. */
export interface Change {
  entry: Entry;
  earlier: Entry | undefined;
}

export { keyOf } from '../../definitions/resolver.ts';

export const etagOf = ({ id, revision }: Entry): string => `"${id}-${revision}"`;

/** Whether an If-Match header accepts this ETag. "W/" is ignored, since a proxy that compresses a response adds it. */
export const isMatch = (ifMatch: string, etag: string): boolean =>
  ifMatch.split(',').some((tag) => ['*', etag].includes(tag.trim().replace(/^W\//, '')));

/** Its settings with their defaults. Throws if they are not valid. */
export function definitionOf<Of extends Kind>({
  kind,
  name,
  settings,
}: Pick<Entry<Of>, 'kind' | 'name' | 'settings'>): DefinitionOf<Of> {
  const { noun, name: nameSchema, schemaOf } = KINDS[kind];
  const badName = (fault: ReasonOrText): Problem => ({
    path: ['name'],
    message: reason('entries.badName', { noun: nounFor(noun), fault }),
  });
  if (name === '__proto__') throw new DefinitionError([badName(reason('entries.reservedName'))]);
  try {
    parse(nameSchema, name);
  } catch (error) {
    throw mapProblems(error, ({ message }) => badName(message));
  }
  return parse(schemaOf(name), settings) as DefinitionOf<Of>;
}

export function entryIn(row: Tables['entries'], sealer: Sealer): Entry {
  const { id, kind, name, revision, owner_id: ownerId, saved_by: savedBy, saved_at: savedAt } = row;
  const content = sealer.open<Content>(row.content);
  return { ...content, id, kind, name, revision, shares: readJson(row.shares), ownerId, savedBy, savedAt };
}

/** Checks nothing. Call it inside `Workspaces.change`, with a higher revision than the entry had. */
export async function writeEntry(
  trx: Trx,
  organisationId: string,
  entry: Entry,
  sealer: Sealer,
): Promise<void> {
  const { id, kind, name, revision, shares, ownerId, savedBy, savedAt, ...content } = entry;
  const changing = { revision, content: sealer.seal(content), saved_by: savedBy, saved_at: savedAt };
  const lasting = { id, organisation_id: organisationId, kind, name, owner_id: ownerId };
  await trx
    .insertInto('entries')
    .values({ ...lasting, ...changing, shares: writeJson(shares) })
    .onConflict((clash) => clash.column('id').doUpdateSet(changing))
    .execute();
}
