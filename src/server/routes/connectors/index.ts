import type { Route } from '../../route.ts';

export const connectorRoutes: Route[] = [];
