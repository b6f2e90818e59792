import type { Me } from '../../../src/definitions/api/accounts.ts';
import type { Permission } from '../../../src/definitions/roles.ts';
import { useRead } from './queries.ts';

export const useMe = (): Me => useRead('/me');

export const useMay = (permission: Permission): boolean => useMe().permissions.includes(permission);
