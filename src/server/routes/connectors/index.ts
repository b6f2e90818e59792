import { connector } from '../../../definitions/connector.ts';
import { saveConnector } from '../../../platform/connectors/save.ts';
import type { Route } from '../../route.ts';
import { entryRoutes } from '../entry-routes.ts';

export const connectorRoutes: Route[] = [
  ...entryRoutes('connectors', { schema: connector, save: saveConnector }),
];
