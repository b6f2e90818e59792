import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export type AccountTables = Record<never, never>;

export async function createAccountTables(_trx: Trx, _kind: StoreKind): Promise<void> {}
