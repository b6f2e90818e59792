import type { Route } from '../../route.ts';
import { approvalRoutes } from './approvals.ts';
import { chatRoutes } from './chat.ts';
import { completionRoutes } from './completions.ts';
import { employeeRoutes } from './employees.ts';
import { gatewayRoutes } from './gateway.ts';
import { toolboxRoutes } from './toolbox.ts';

export const liveRoutes: Route[] = [
  ...toolboxRoutes,
  ...chatRoutes,
  ...approvalRoutes,
  ...employeeRoutes,
  ...completionRoutes,
  ...gatewayRoutes,
];
