import type { Route } from '../../route.ts';

export const liveRoutes: Route[] = [];
