import type { Route } from '../route.ts';
import { builtinRoutes } from './builtins.ts';
import { definitionRoutes } from './definitions.ts';
import { serviceRoutes } from './service.ts';
import { shareRoutes } from './shares.ts';

/** Every route. Where two fit one address, the earlier answers. */
export const ROUTES: readonly Route[] = [
  ...serviceRoutes(() => ROUTES),
  ...definitionRoutes,
  ...shareRoutes,
  ...builtinRoutes,
];
