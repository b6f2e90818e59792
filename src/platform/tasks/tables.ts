import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export type TaskTables = Record<never, never>;

export async function createTaskTables(_trx: Trx, _kind: StoreKind): Promise<void> {}
