import type { Route } from '../../route.ts';
import { planRoute } from './plan.ts';
import { routesOfRuns } from './runs.ts';
import { routesOfTrials } from './trials.ts';

export const runRoutes: Route[] = [planRoute, ...routesOfRuns, ...routesOfTrials];
