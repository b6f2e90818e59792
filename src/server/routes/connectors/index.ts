import { connector } from '../../../definitions/connector.ts';
import { deleteConnector, saveConnector } from '../../../platform/connectors/save.ts';
import type { Route } from '../../route.ts';
import { entryRoutes } from '../entry-routes.ts';
import { catalogueRoutes } from './catalogue.ts';
import { simulationRoutes } from './simulations.ts';
import { versionRoutes } from './versions.ts';

export const connectorRoutes: Route[] = [
  ...entryRoutes('connectors', connector, { save: saveConnector, remove: deleteConnector }),
  ...simulationRoutes,
  ...versionRoutes,
  ...catalogueRoutes,
];
