/** One organisation's entries and members, at one moment. It never changes. */

import { Secrets } from '../../agent/secrets.ts';
import type { AddressGuard } from '../../definitions/address-guard.ts';
import { invalid } from '../../definitions/errors.ts';
import { noSuchName } from '../../definitions/names.ts';
import { english, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { type Provider as ProviderOf, providedNames, Resolver } from '../../definitions/resolver.ts';
import { BUILTIN_NAMES } from '../../project/build-tool.ts';
import { toolNames } from '../../project/connectors/action-names.ts';
import type { Origin } from '../../project/origin.ts';
import type { Grants } from '../access/organisations.ts';
import type { Member } from '../access/roles.ts';
import type { DeletedTool } from '../entries/deleted-tools.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { KINDS, type Kind } from '../entries/kinds.ts';
import { noteSecrets } from '../entries/secret-settings.ts';
import { FIRST_SHARES } from '../entries/sharing.ts';
import { withoutMarks } from '../entries/variable-marks.ts';
import { notFound } from '../refusal.ts';

export interface Organisation {
  id: string;
  name: string;
  revision: number;
  /** With the hosts that the operator allows to all. */
  grants: Grants;
}

export type Provider = ProviderOf<Entry>;

const REMEDY = reason('entries.allowHost');

/** A built-in tool is there before anyone has given it settings, and keeps its id when they do. */
const untouchedBuiltin = (name: string, { id }: Organisation): Entry => ({
  id: `${id}-${name}`,
  kind: 'builtins',
  name,
  revision: 0,
  settings: {},
  pins: {},
  shares: FIRST_SHARES,
  ownerId: null,
  savedBy: null,
  savedAt: '',
});

type Providing = Pick<Entry, 'kind' | 'name' | 'settings' | 'source'>;

/** The names of a connector's tools. */
export function actionNamesOf({ name, settings: { prefix }, source }: Providing): string[] {
  return [...toolNames(typeof prefix === 'string' ? prefix : `${name}_`, source?.actions ?? []).values()];
}

export const namesProvidedBy = (entry: Providing): string[] => providedNames(entry, actionNamesOf);

export class Workspace extends Resolver<Entry> {
  readonly organisation: Organisation;
  readonly members: ReadonlyMap<string, Member>;
  /** By id. */
  readonly deleted: ReadonlyMap<string, DeletedTool>;
  #origin: Origin | undefined;

  constructor(
    organisation: Organisation,
    members: ReadonlyMap<string, Member>,
    entries: readonly Entry[],
    deleted: ReadonlyMap<string, DeletedTool> = new Map(),
  ) {
    // The built-in tools come first, so that a tool of the same name replaces one.
    super([...BUILTIN_NAMES.map((name) => untouchedBuiltin(name, organisation)), ...entries], actionNamesOf);
    this.organisation = organisation;
    this.members = members;
    this.deleted = deleted;
  }

  /** A copy in which these entries are saved. */
  with(...saved: Entry[]): Workspace {
    return new Workspace(this.organisation, this.members, [...this.entries, ...saved], this.deleted);
  }

  get<Of extends Kind>(kind: Of, name: string): Entry<Of> {
    const entry = this.find(kind, name);
    if (entry) return entry;
    throw notFound(KINDS[kind].noun, name);
  }

  /** As `get`, for a name in this field of a request's body. A wrong one is a fault of that field. */
  namedIn<Of extends Kind>(field: string, kind: Of, name: string): Entry<Of> {
    const entry = this.find(kind, name);
    if (entry) return entry;
    const names = this.list(kind).map((each) => each.name);
    throw invalid([field], noSuchName(KINDS[kind].noun, name, names));
  }

  /** The entries that were saved with a name for this one. */
  usersOf(entry: Entry): Entry[] {
    return this.entries.filter(({ pins }) => pins[keyOf(entry)] === entry.id);
  }

  nameOf(memberId: string | null): string {
    return english(this.describeMember(memberId));
  }

  describeMember(memberId: string | null): ReasonOrText {
    if (memberId === null) return reason('entries.operator');
    return this.members.get(memberId)?.name ?? reason('entries.formerMember');
  }

  /** For every address that the organisation names. */
  get guard(): AddressGuard {
    return { allow: this.organisation.grants.hosts ?? [], remedy: REMEDY };
  }

  /** How its definitions are read: `${…}` means nothing, and every secret that it has is known. */
  get origin(): Origin {
    if (this.#origin) return this.#origin;
    const secrets = new Secrets();
    for (const entry of this.entries) noteSecrets(entry, secrets);
    secrets.openAll();
    const { folder = process.cwd() } = this.organisation.grants;
    this.#origin = { secrets, folder, guard: this.guard, expand: withoutMarks };
    return this.#origin;
  }
}
