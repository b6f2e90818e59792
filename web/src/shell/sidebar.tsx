import { useQuery } from '@tanstack/react-query';
import {
  Bot,
  BriefcaseBusiness,
  ChartLine,
  ClipboardCheck,
  Cog,
  Hammer,
  House,
  LogOut,
  type LucideIcon,
  MessagesSquare,
  Scale,
  Settings,
  Stamp,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import type { Me } from '../../../src/definitions/api/accounts.ts';
import type { Permission } from '../../../src/definitions/roles.ts';
import { session, signOut, workIn } from '../account/session.ts';
import { api } from '../api/address.ts';
import { request } from '../api/request.ts';
import { ConfirmedSelect } from '../form/confirmed-select.tsx';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/button.tsx';
import { ROLES } from '../words/names.ts';
import { type Phrase, t } from '../words/t.ts';

/** `owns` lists the other sections of the app in which this item is highlighted. */
type Item = [to: string, label: Phrase, icon: LucideIcon, needs: Permission, ...owns: string[]];

const GROUPS: { title?: Phrase; items: Item[] }[] = [
  { items: [['/', 'Home', House, 'see']] },
  {
    title: 'Build',
    items: [
      ['/engine-room', 'Engine room', Cog, 'see', '/tool', '/model', '/connector', '/catalogue', '/files'],
      ['/agents', 'Agents and flows', Bot, 'see', '/agent', '/flow'],
    ],
  },
  {
    title: 'Rehearse',
    items: [
      ['/evaluations', 'Evaluations', ClipboardCheck, 'see', '/evaluation'],
      ['/runs', 'Runs', ChartLine, 'see'],
      ['/trials', 'Trials', Scale, 'see'],
    ],
  },
  {
    title: 'Live',
    items: [
      ['/chat', 'Chat', MessagesSquare, 'use'],
      ['/employees', 'Virtual employees', BriefcaseBusiness, 'see', '/employee'],
      ['/toolbox', 'AI Toolbox', Hammer, 'use'],
      ['/approvals', 'Approvals', Stamp, 'use'],
    ],
  },
  { items: [['/settings', 'Settings', Settings, 'belong']] },
];

function WaitingCount(): ReactNode {
  const { data } = useQuery({
    queryKey: ['waiting approvals'],
    queryFn: () => request('GET', api('/approvals', { status: 'waiting', limit: 99 })),
    refetchInterval: 15_000,
  });
  return !!data?.items.length && <Badge tone="live">{data.items.length + (data.next ? '+' : '')}</Badge>;
}

function NavItem({ item: [to, label, Icon, , ...owns] }: { item: Item }): ReactNode {
  const section = /\/[\w-]*/.exec(useLocation().pathname.replace(/^\/new\b/, ''))?.[0];
  const isCurrent = [to, ...owns].some((start) => section === start || section === `${start}s`);
  return (
    <Link
      to={to}
      aria-current={isCurrent && 'page'}
      className={`flex min-h-8 items-center gap-2.5 rounded-lg px-2 font-medium ${isCurrent ? 'bg-sunken' : 'text-muted hover:text-ink'}`}
    >
      <Icon />
      <span className="flex-1">{t(label)}</span>
      {to === '/approvals' && <WaitingCount />}
    </Link>
  );
}

export function Sidebar({ me }: { me: Me }): ReactNode {
  const navigate = useNavigate();
  const organisations = session.get()?.organisations ?? [];
  const groups = GROUPS.map(({ title, items }) => ({
    title,
    items: items.filter(([, , , needs]) => me.permissions.includes(needs)),
  })).filter(({ items }) => items.length > 0);
  return (
    <>
      {organisations.length > 1 && (
        <ConfirmedSelect
          trustsPointer
          bare
          label={t('Organisation')}
          options={organisations.map(({ id, name }) => ({ value: id, label: name }))}
          value={me.organisation.id}
          confirm={t('Continue')}
          onConfirm={(id) => {
            navigate('/');
            workIn(id);
          }}
        />
      )}
      <nav aria-label={t('Menu')} className="flex-1 space-y-4">
        {groups.map(({ title, items }) => (
          <div key={items[0]?.[0]} className="space-y-0.5">
            {title && (
              <p
                className={`px-2 pb-0.5 font-semibold text-xs ${title === 'Live' ? 'text-live' : 'text-muted'}`}
              >
                {t(title)}
              </p>
            )}
            {items.map((item) => (
              <NavItem key={item[0]} item={item} />
            ))}
          </div>
        ))}
      </nav>
      <div className="flex items-center gap-2 border-t px-2 pt-3 pb-1">
        <div className="flex-1">
          <p className="truncate font-medium">{me.name}</p>
          <p className="truncate text-muted text-xs">
            {t(ROLES[me.role])} · {me.organisation.name}
          </p>
        </div>
        <IconButton icon={LogOut} label={t('Sign out')} onClick={signOut} />
      </div>
    </>
  );
}
