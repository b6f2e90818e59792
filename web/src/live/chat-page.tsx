import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useAll, usePages } from '../api/queries.ts';
import { named, Select } from '../form/choice-fields.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { More } from '../ui/table.tsx';
import { shortMoment } from '../words/format.ts';
import { t } from '../words/t.ts';
import Talk from './talk.tsx';

export default function ChatPage(): ReactNode {
  const agents = useAll('/chat/agents');
  const conversations = usePages('/conversations');
  const [query, setQuery] = useSearchParams();
  const agent = query.get('agent') ?? agents[0]?.name;
  const picker = agents.length > 1 && !query.has('conversation') && (
    <Select
      bare
      label={t('Agent')}
      options={named(agents)}
      value={agent}
      onChange={(chosen) => setQuery({ agent: chosen })}
    />
  );
  return (
    <Page wide mode="live" title={t('Chat')} actions={picker}>
      {agents.length === 0 && conversations.items.length === 0 ? (
        <Card>
          <Empty
            icon={Bot}
            title={t('No agents')}
            text={t('Once a builder makes an agent, you can chat with it here.')}
          />
        </Card>
      ) : (
        <div className="grid items-start gap-4 md:grid-cols-[1fr_16rem]">
          <Talk agent={agent} />
          <Card flush title={t('Your conversations')}>
            {conversations.items.length === 0 && <p className="p-4 text-muted">{t('None')}</p>}
            <nav aria-label={t('Your conversations')} className="max-h-[60dvh] divide-y overflow-y-auto">
              {conversations.items.map(({ id, agent: name, title, updatedAt }) => (
                <Link
                  key={id}
                  to={`?${new URLSearchParams({ agent: name, conversation: id })}`}
                  aria-current={id === query.get('conversation') && 'page'}
                  className="block px-4 py-2 hover:bg-page aria-[current=page]:bg-sunken"
                >
                  <span className="block truncate font-medium">{title || t('New conversation')}</span>
                  <span className="block truncate text-muted text-xs">
                    {name} · {shortMoment(updatedAt)}
                  </span>
                </Link>
              ))}
              <More of={conversations} />
            </nav>
          </Card>
        </div>
      )}
    </Page>
  );
}
