/** Each organisation's workspace, kept in memory for as long as the store says that it is the latest. */
import { LRUCache } from 'lru-cache';
import { readJson, writeJson } from '../../definitions/json.ts';
import { type Grants, raiseRevision } from '../access/organisations.ts';
import { readDeleted } from '../entries/deleted-tools.ts';
import { type Entry, entryIn } from '../entries/entry.ts';
import { writeMeta } from '../store/meta.ts';
import type { Sealer } from '../store/sealing.ts';
import type { Db, Trx } from '../store/tables.ts';
import { type Organisation, Workspace } from './workspace.ts';

const MOST_KEPT = 100;
const ALLOWED_HOSTS = 'allowed hosts';
/** Both stores limit the values that one statement may have. */
const IDS_AT_ONCE = 500;

export class Workspaces {
  readonly #db: Db;
  readonly #sealer: Sealer;
  readonly #kept = new LRUCache<string, Workspace>({ max: MOST_KEPT });

  constructor(db: Db, sealer: Sealer) {
    this.#db = db;
    this.#sealer = sealer;
  }

  /** One small query, unless something has changed. Inside a transaction, give it as `db`. */
  async current(organisationId: string, db = this.#db): Promise<Workspace> {
    const organisation = await this.#organisation(db, organisationId);
    const kept = this.#kept.get(organisationId);
    if (kept && writeJson(kept.organisation) === writeJson(organisation)) return kept;
    const workspace = await this.#load(db, organisation, kept);
    this.#kept.set(organisationId, workspace);
    return workspace;
  }

  /**
   * For every change to an organisation's entries, shares, members or grants. They happen one at a time, across all
   * processes, so `work` may rely on the workspace that it is given. It must not wait for the network.
   * Give `within` to make it part of a transaction that has begun.
   */
  change<Result>(
    organisationId: string,
    work: (trx: Trx, workspace: Workspace) => Promise<Result>,
    within?: Trx,
  ): Promise<Result> {
    const locked = async (trx: Trx): Promise<Result> => {
      await raiseRevision(trx, organisationId, 0);
      const result = await work(trx, await this.current(organisationId, trx));
      await raiseRevision(trx, organisationId, 1);
      return result;
    };
    return within ? locked(within) : this.#db.transaction().execute(locked);
  }

  /** For a text that may come from any organisation that this process has lately worked for. */
  hideSecretsIn(text: string): string {
    return [...this.#kept.values()].reduce((shown, { origin }) => origin.secrets.hideIn(shown), text);
  }

  /** For every organisation, and for every server and worker of this store. */
  allowHosts(hosts: readonly string[]): Promise<void> {
    return writeMeta(this.#db, ALLOWED_HOSTS, writeJson(hosts));
  }

  async #organisation(db: Db, id: string): Promise<Organisation> {
    const row = await db
      .selectFrom('organisations')
      .select(['name', 'revision', 'grants'])
      .select(({ selectFrom }) =>
        selectFrom('meta').select('value').where('key', '=', ALLOWED_HOSTS).as('hosts'),
      )
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const grants: Grants = readJson(row.grants);
    const hosts = [...readJson<string[]>(row.hosts ?? '[]'), ...(grants.hosts ?? [])];
    return { id, name: row.name, revision: row.revision, grants: { ...grants, hosts } };
  }

  /** Reads the content only of the entries that have changed. */
  async #load(db: Db, organisation: Organisation, earlier: Workspace | undefined): Promise<Workspace> {
    const members = await db
      .selectFrom('members')
      .select(['id', 'name', 'email', 'role'])
      .where('organisation_id', '=', organisation.id)
      .execute();
    const heads = await db
      .selectFrom('entries')
      .select(['id', 'revision', 'shares', 'owner_id'])
      .where('organisation_id', '=', organisation.id)
      .orderBy('id')
      .execute();
    const known = new Map(earlier?.entries.map((entry) => [entry.id, entry]));
    const stale = heads
      .filter(({ id, revision }) => known.get(id)?.revision !== revision)
      .map(({ id }) => id);
    for (let start = 0; start < stale.length; start += IDS_AT_ONCE) {
      const ids = stale.slice(start, start + IDS_AT_ONCE);
      for (const row of await db.selectFrom('entries').selectAll().where('id', 'in', ids).execute())
        known.set(row.id, entryIn(row, this.#sealer));
    }
    const entries = heads.flatMap(({ id, shares, owner_id: ownerId }): Entry[] => {
      const entry = known.get(id);
      return entry ? [{ ...entry, shares: readJson(shares), ownerId }] : [];
    });
    const membersById = new Map(members.map((member) => [member.id, member]));
    return new Workspace(organisation, membersById, entries, await readDeleted(db, organisation.id));
  }
}
