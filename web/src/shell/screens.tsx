/** Every address of the app. Each screen's script is fetched when it is first opened. */

import { type ComponentType, lazy, type ReactNode } from 'react';
import { Navigate, Route, Routes } from 'react-router';
import type { Permission } from '../../../src/definitions/roles.ts';
import { useMay } from '../api/me.ts';
import { Page } from '../ui/page.tsx';
import { Forbidden, NotFound } from '../ui/states.tsx';
import { t } from '../words/t.ts';

type Screen = [path: string, needs: Permission, Component: ComponentType];

/** A screen that edits an entry also makes one, at another address. */
const editor = (path: string, newPath: string, Component: ComponentType): Screen[] => [
  [`${path}/:name`, 'see', Component],
  [`/new/${newPath}`, 'build', Component],
];

const AgentPage = lazy(() => import('../agents/agent-page.tsx'));

const SCREENS: Screen[] = [
  ['/', 'belong', lazy(() => import('../home/home-page.tsx'))],
  ['/engine-room', 'see', lazy(() => import('../engine-room/engine-room-page.tsx'))],
  ['/files', 'see', lazy(() => import('../engine-room/files-page.tsx'))],
  ...editor(
    '/models',
    'model',
    lazy(() => import('../engine-room/model-page.tsx')),
  ),
  ...editor(
    '/tools',
    'tool',
    lazy(() => import('../tools/tool-page.tsx')),
  ),
  ...editor(
    '/connectors',
    'connector',
    lazy(() => import('../connectors/connector-page.tsx')),
  ),
  ['/catalogue', 'see', lazy(() => import('../connectors/catalogue-page.tsx'))],
  ['/catalogue/:id', 'see', lazy(() => import('../connectors/publication-page.tsx'))],
  ['/agents', 'see', lazy(() => import('../agents/agents-page.tsx'))],
  ...editor('/agents', 'agent', AgentPage),
  ['/new/flow', 'build', AgentPage],
  ['/evaluations', 'see', lazy(() => import('../evaluations/evaluations-page.tsx'))],
  ...editor(
    '/evaluations',
    'evaluation',
    lazy(() => import('../evaluations/evaluation-page.tsx')),
  ),
  ['/runs', 'see', lazy(() => import('../runs/runs-page.tsx'))],
  ['/runs/:id', 'see', lazy(() => import('../runs/run-page.tsx'))],
  ['/trials', 'see', lazy(() => import('../runs/trials-page.tsx'))],
  ['/trials/:id', 'see', lazy(() => import('../runs/trial-page.tsx'))],
  ['/chat', 'use', lazy(() => import('../live/chat-page.tsx'))],
  ['/employees', 'see', lazy(() => import('../live/employees-page.tsx'))],
  ...editor(
    '/employees',
    'employee',
    lazy(() => import('../live/employee-page.tsx')),
  ),
  ['/toolbox', 'use', lazy(() => import('../live/toolbox-page.tsx'))],
  ['/approvals', 'use', lazy(() => import('../live/approvals-page.tsx'))],
  ['/settings', 'belong', lazy(() => import('../settings/settings-page.tsx'))],
];

function Guarded({ screen: [, needs, Component] }: { screen: Screen }): ReactNode {
  if (useMay(needs)) return <Component />;
  return (
    <Page title="Ensayo">
      <Forbidden text={t('Your role does not include it. An admin can change your role.')} />
    </Page>
  );
}

export function Screens(): ReactNode {
  return (
    <Routes>
      {SCREENS.map((screen) => (
        <Route key={screen[0]} path={screen[0]} element={<Guarded screen={screen} />} />
      ))}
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
