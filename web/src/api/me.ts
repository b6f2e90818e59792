import { useRead } from './queries.ts';
import type { Me, Permission } from './types.ts';

export const useMe = (): Me => useRead<Me>('/me');

export const useMay = (permission: Permission): boolean => useMe().permissions.includes(permission);
