import type { ReactNode } from 'react';
import { useMe } from '../api/queries.ts';
import { Page } from '../ui/page.tsx';
import { Boundary } from '../ui/states.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { t } from '../words/t.ts';
import { AuditLog } from './audit-log.tsx';
import { Keys } from './keys.tsx';
import { Members } from './members.tsx';
import { Profile } from './profile.tsx';
import { ProjectExport } from './project-export.tsx';

const SECTIONS = { profile: Profile, members: Members, keys: Keys, audit: AuditLog, export: ProjectExport };

export default function SettingsPage(): ReactNode {
  const { permissions } = useMe();
  const [maySee, isAdmin] = [permissions.includes('see'), permissions.includes('administer')];
  const [tab, tabs] = useTabs({
    profile: 'Preferences',
    members: maySee && 'Members',
    keys: 'API keys',
    audit: isAdmin && 'Audit log',
    export: maySee && 'Export',
  });
  const Section = SECTIONS[tab];
  return (
    <Page title={t('Settings')}>
      {tabs}
      <Boundary key={tab}>
        <Section />
      </Boundary>
    </Page>
  );
}
