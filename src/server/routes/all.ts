import type { Route } from '../route.ts';
import { accountRoutes } from './accounts/index.ts';
import { builtinRoutes } from './builtins.ts';
import { connectorRoutes } from './connectors/index.ts';
import { definitionRoutes } from './definitions.ts';
import { engineRoomRoutes } from './engine-room.ts';
import { exampleRoute } from './example.ts';
import { fileRoutes } from './files.ts';
import { liveRoutes } from './live/index.ts';
import { noticeRoutes } from './notices.ts';
import { projectRoutes } from './project.ts';
import { runRoutes } from './runs/index.ts';
import { scheduleRoutes } from './schedules.ts';
import { serviceRoutes } from './service.ts';
import { shareRoutes } from './shares.ts';

/** Every route. Where two fit one address, the earlier answers. */
export const ROUTES: readonly Route[] = [
  ...serviceRoutes(() => ROUTES),
  ...definitionRoutes,
  ...shareRoutes,
  ...builtinRoutes,
  ...accountRoutes,
  ...connectorRoutes,
  ...engineRoomRoutes,
  ...fileRoutes,
  ...runRoutes,
  ...noticeRoutes,
  ...scheduleRoutes,
  ...liveRoutes,
  ...projectRoutes,
  exampleRoute,
];
