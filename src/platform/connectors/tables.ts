import type { StoreKind } from '../store/store.ts';
import type { Trx } from '../store/tables.ts';

export type ConnectorTables = Record<never, never>;

export async function createConnectorTables(_trx: Trx, _kind: StoreKind): Promise<void> {}
