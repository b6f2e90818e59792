/** Every address of the app. Each screen's script is fetched when it is first opened. */

import { type ComponentType, lazy, type ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import type { Permission } from '../../../src/definitions/roles.ts';
import { useMay } from '../api/queries.ts';
import { Page } from '../ui/page.tsx';
import { Forbidden, NotFound } from '../ui/states.tsx';
import { t } from '../words/t.ts';

/** A screen that edits an entry also makes a new one, at `newPaths`, for those who may build. */
type Screen = [path: string, needs: Permission, Component: ComponentType, ...newPaths: string[]];

const SCREENS: Screen[] = [
  ['/', 'belong', lazy(() => import('../home/home-page.tsx'))],
  ['/engine-room', 'see', lazy(() => import('../engine-room/engine-room-page.tsx'))],
  ['/files', 'see', lazy(() => import('../engine-room/files-page.tsx'))],
  ['/models/:name', 'see', lazy(() => import('../engine-room/model-page.tsx')), '/new/model'],
  ['/tools/:name', 'see', lazy(() => import('../tools/tool-page.tsx')), '/new/tool'],
  ['/connectors/:name', 'see', lazy(() => import('../connectors/connector-page.tsx')), '/new/connector'],
  ['/catalogue', 'see', lazy(() => import('../connectors/catalogue-page.tsx'))],
  ['/catalogue/:id', 'see', lazy(() => import('../connectors/publication-page.tsx'))],
  ['/agents', 'see', lazy(() => import('../agents/agents-page.tsx'))],
  ['/agents/:name', 'see', lazy(() => import('../agents/agent-page.tsx')), '/new/agent', '/new/flow'],
  ['/evaluations', 'see', lazy(() => import('../evaluations/evaluations-page.tsx'))],
  ['/evaluations/:name', 'see', lazy(() => import('../evaluations/evaluation-page.tsx')), '/new/evaluation'],
  ['/runs', 'see', lazy(() => import('../runs/runs-page.tsx'))],
  ['/runs/:id', 'see', lazy(() => import('../runs/run-page.tsx'))],
  ['/trials', 'see', lazy(() => import('../runs/trials-page.tsx'))],
  ['/trials/:id', 'see', lazy(() => import('../runs/trial-page.tsx'))],
  ['/chat', 'use', lazy(() => import('../live/chat-page.tsx'))],
  ['/employees', 'see', lazy(() => import('../live/employees-page.tsx'))],
  ['/employees/:name', 'see', lazy(() => import('../live/employee-page.tsx')), '/new/employee'],
  ['/toolbox', 'use', lazy(() => import('../live/toolbox-page.tsx'))],
  ['/approvals', 'use', lazy(() => import('../live/approvals-page.tsx'))],
  ['/settings', 'belong', lazy(() => import('../settings/settings-page.tsx'))],
];

function Guarded({ needs, Component }: { needs: Permission; Component: ComponentType }): ReactNode {
  if (useMay(needs)) return <Component />;
  return (
    <Page title="Ensayo">
      <Forbidden text={t('Your role does not include it. An admin can change your role.')} />
    </Page>
  );
}

function routesOf([path, needs, Component, ...newPaths]: Screen): ReactNode[] {
  const route = (at: string, permission: Permission): ReactNode => (
    <Route key={at} path={at} element={<Guarded needs={permission} Component={Component} />} />
  );
  return [route(path, needs), ...newPaths.map((at) => route(at, 'build'))];
}

export function Screens(): ReactNode {
  return (
    <Routes>
      {SCREENS.flatMap(routesOf)}
      {['/models', '/tools', '/connectors'].map((path) => (
        <Route key={path} path={path} element={<Navigate to="/engine-room" replace />} />
      ))}
      <Route
        path="*"
        element={
          <Page title="Ensayo">
            <NotFound />
          </Page>
        }
      />
    </Routes>
  );
}
