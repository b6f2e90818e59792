import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export type RunTables = Record<never, never>;

export async function createRunTables(_trx: Trx, _kind: StoreKind): Promise<void> {}
