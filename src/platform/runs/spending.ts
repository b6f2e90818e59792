/** Keeps what attempts have cost before they have a result, so that a stop or a kill loses none of it. */
import { readJson, writeJson } from '../../definitions/json.ts';
import type { Usage } from '../../definitions/records.ts';
import { sumOfUsage } from '../../definitions/usage.ts';
import { newId } from '../store/ids.ts';
import type { Db, Trx } from '../store/tables.ts';

/** What one execution of an attempt has used. */
export class Spending {
  readonly #db: Db;
  readonly #row: { id: string; run_id: string };
  #writes: Promise<unknown> | undefined;

  constructor(db: Db, runId: string) {
    this.#db = db;
    this.#row = { id: newId(), run_id: runId };
  }

  /** `total` is all that it has used. A write that fails is repaired by the next, or by the result. */
  async note(total: Usage): Promise<void> {
    const usage = writeJson(total);
    const write = this.#db
      .insertInto('run_spending')
      .values({ ...this.#row, usage })
      .onConflict((clash) => clash.column('id').doUpdateSet({ usage }));
    this.#writes = this.written().then(() => write.execute().catch(() => {}));
    await this.#writes;
  }

  async written(): Promise<void> {
    await this.#writes;
  }

  /** Call it once all is `written`, in the transaction that counts the result. */
  async clear(trx: Trx): Promise<void> {
    if (this.#writes) await trx.deleteFrom('run_spending').where('id', '=', this.#row.id).execute();
  }
}

export async function spendingOf(db: Db, runIds: string[]): Promise<Usage> {
  const rows = await db.selectFrom('run_spending').select('usage').where('run_id', 'in', runIds).execute();
  return sumOfUsage(rows.map(({ usage }) => readJson<Usage>(usage)));
}
