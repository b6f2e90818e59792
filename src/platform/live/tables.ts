import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export type LiveTables = Record<never, never>;

export async function createLiveTables(_trx: Trx, _kind: StoreKind): Promise<void> {}
