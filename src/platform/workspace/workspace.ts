/** One organisation's entries and members, at one moment. It never changes. */

import { Secrets } from '../../agent/secrets.ts';
import type { AddressGuard } from '../../definitions/address-guard.ts';
import { english, type ReasonOrText, reason } from '../../definitions/reason.ts';
import { wildcard } from '../../definitions/wildcard.ts';
import { BUILTIN_NAMES } from '../../project/builtin-tool.ts';
import { toolNames } from '../../project/connectors/action-names.ts';
import type { Origin } from '../../project/origin.ts';
import type { Grants } from '../access/organisations.ts';
import type { Actor, Member } from '../access/roles.ts';
import type { DeletedTool } from '../entries/deleted-tools.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { KINDS, type Kind } from '../entries/kinds.ts';
import { noteSecrets } from '../entries/secret-settings.ts';
import { FIRST_SHARES, reaches } from '../entries/sharing.ts';
import { withoutMarks } from '../entries/variable-marks.ts';
import { notFound } from '../refusal.ts';

export interface Organisation {
  id: string;
  name: string;
  revision: number;
  /** With the hosts that the operator allows to all. */
  grants: Grants;
}

/** A name that an agent may be given, and the entry behind it: a tool, a built-in, a connector or its action. */
export interface Provider {
  name: string;
  entry: Entry;
}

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

export function namesProvidedBy(entry: Providing): string[] {
  if (entry.kind === 'connectors') return [entry.name, ...actionNamesOf(entry)];
  return entry.kind === 'tools' || entry.kind === 'builtins' ? [entry.name] : [];
}

export class Workspace {
  readonly organisation: Organisation;
  readonly members: ReadonlyMap<string, Member>;
  readonly entries: readonly Entry[];
  /** By id. */
  readonly deleted: ReadonlyMap<string, DeletedTool>;
  readonly #byKey: Map<string, Entry>;
  #providers: Map<string, Provider> | undefined;
  #origin: Origin | undefined;

  constructor(
    organisation: Organisation,
    members: ReadonlyMap<string, Member>,
    entries: readonly Entry[],
    deleted: ReadonlyMap<string, DeletedTool> = new Map(),
  ) {
    this.organisation = organisation;
    this.members = members;
    this.deleted = deleted;
    // The built-in tools come first, so that a tool of the same name replaces one.
    const builtins = BUILTIN_NAMES.map((name) => untouchedBuiltin(name, organisation));
    this.#byKey = new Map([...builtins, ...entries].map((each) => [keyOf(each), each]));
    this.entries = [...this.#byKey.values()];
  }

  /** As it would be, were `entry` saved. */
  with(entry: Entry): Workspace {
    return new Workspace(this.organisation, this.members, [...this.entries, entry], this.deleted);
  }

  find<Of extends Kind>(kind: Of, name: string): Entry<Of> | undefined {
    return this.#byKey.get(keyOf({ kind, name })) as Entry<Of> | undefined;
  }

  get<Of extends Kind>(kind: Of, name: string): Entry<Of> {
    const entry = this.find(kind, name);
    if (entry) return entry;
    throw notFound(KINDS[kind].noun, name);
  }

  list<Of extends Kind>(kind: Of): Entry<Of>[] {
    return this.entries.filter((entry): entry is Entry<Of> => entry.kind === kind);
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

  providerOf(name: string): Provider | undefined {
    return this.#allProviders.get(name);
  }

  /** What one item of an agent's `tools` stands for. With `*` in it, that may be many. */
  providersOf(choice: string): Provider[] {
    if (!choice.includes('*')) return [this.providerOf(choice) ?? []].flat();
    const pattern = wildcard(choice);
    return this.tools.filter(({ name }) => pattern.test(name));
  }

  /** Everything that can be called. */
  get tools(): Provider[] {
    const isConnector = ({ name, entry }: Provider): boolean =>
      entry.kind === 'connectors' && entry.name === name;
    return [...this.#allProviders.values()].filter((provider) => !isConnector(provider));
  }

  toolNamesFor(actor: Actor): string[] {
    return [...this.#allProviders.values()].flatMap(({ name, entry }) =>
      reaches(entry, actor, 'use') ? name : [],
    );
  }

  /** For every address that the organisation names. */
  get guard(): AddressGuard {
    return { allow: this.organisation.grants.hosts ?? [], remedy: english(REMEDY) };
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

  get #allProviders(): Map<string, Provider> {
    this.#providers ??= new Map(
      this.entries.flatMap((entry) => namesProvidedBy(entry).map((name) => [name, { name, entry }])),
    );
    return this.#providers;
  }
}
