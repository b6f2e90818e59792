import { type ReactNode, useState } from 'react';
import { t } from '../words/t.ts';

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export function SearchBox({ value, onChange }: { value: string; onChange(text: string): void }): ReactNode {
  return (
    <input
      type="search"
      className="control sm:max-w-56"
      aria-label={t('Search')}
      placeholder={t('Search')}
      value={value}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  );
}

/** A box to search in, and the items that fit what is typed there. A short list gets no box. */
export function useSearch<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): [found: Item[], box: ReactNode] {
  const [typed, setTyped] = useState('');
  const wanted = plain(typed.trim());
  const box = (items.length > 8 || typed !== '') && <SearchBox value={typed} onChange={setTyped} />;
  return [items.filter((item) => wanted === '' || plain(textOf(item)).includes(wanted)), box];
}
