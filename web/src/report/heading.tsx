import type { ReactNode } from 'react';

export function Heading({ title, details }: { title: string; details: (string | undefined)[] }): ReactNode {
  return (
    <header className="wrap-anywhere space-y-1">
      <p className="font-semibold text-accent">Ensayo</p>
      <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
      <p className="text-muted">{details.filter(Boolean).join(' · ')}</p>
    </header>
  );
}
