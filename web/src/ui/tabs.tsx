import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { type Phrase, t } from '../words/t.ts';

/** The current tab, which the address names as `?tab=` and is the first by default, and the row of them. */
export function useTabs<Name extends string>(all: Record<Name, Phrase | false>): [Name, ReactNode] {
  const [query] = useSearchParams();
  const tabs = Object.entries(all).filter(([, label]) => label) as [Name, Phrase][];
  const [current] = tabs.find(([name]) => name === query.get('tab')) ?? (tabs[0] as [Name, Phrase]);
  const row = (
    <nav aria-label={t('Sections')} className="flex flex-wrap gap-x-5 border-b">
      {tabs.map(([name, label]) => (
        <Link
          key={name}
          to={`?tab=${name}`}
          aria-current={name === current && 'page'}
          className={`-mb-px border-b-2 py-2 font-medium ${name === current ? 'border-action' : 'border-transparent text-muted hover:text-ink'}`}
        >
          {t(label)}
        </Link>
      ))}
    </nav>
  );
  return [current, tabs.length > 1 && row];
}
