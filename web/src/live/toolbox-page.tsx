import { Hammer } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAll } from '../api/queries.ts';
import { BUILTINS, describeBuiltin } from '../engine-room/builtin-dialog.tsx';
import { EffectBadges } from '../simulation/answer-badge.tsx';
import { CallForm } from '../tools/call-form.tsx';
import { useInAddress } from '../ui/address.ts';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Empty } from '../ui/states.tsx';
import { More, useSome } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export default function ToolboxPage(): ReactNode {
  const tools = useAll('/toolbox');
  const [found, search] = useSearch(tools, ({ name, description }) => `${name} ${description}`);
  const some = useSome(found, 100);
  const [chosen] = useInAddress('tool');
  const open = tools.find(({ name }) => name === chosen);
  return (
    <Page
      wide
      mode="live"
      title={t('AI Toolbox')}
      text={t('Call a tool yourself, with no agent in between.')}
      actions={search}
    >
      <div className="grid items-start gap-4 md:grid-cols-[20rem_1fr]">
        <Card flush>
          <nav
            aria-label={t('Tools')}
            className="max-h-64 divide-y overflow-y-auto rounded-xl md:max-h-[70dvh]"
          >
            {some.items.map(({ name, writes }) => (
              <Link
                key={name}
                to={`?tool=${encodeURIComponent(name)}`}
                aria-current={name === chosen && 'page'}
                className="flex items-center gap-2 px-4 py-2.5 hover:bg-page aria-[current=page]:bg-sunken"
              >
                <span className="flex-1 truncate font-medium">{name}</span>
                <EffectBadges readOnly={!writes} />
              </Link>
            ))}
            <More of={some} />
          </nav>
        </Card>
        {open ? (
          <Card
            key={open.name}
            title={open.name}
            text={open.builtin ? describeBuiltin(open.name) : open.description}
          >
            <CallForm tool={open} hints={open.builtin ? BUILTINS[open.name]?.hints : undefined} />
          </Card>
        ) : (
          <Card>
            <Empty icon={Hammer} title={t('Choose a tool')} />
          </Card>
        )}
      </div>
    </Page>
  );
}
