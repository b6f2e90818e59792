import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMay } from '../api/me.ts';
import { LinkButton, type Looks } from '../ui/button.tsx';

/** Leads to the screen that makes a new entry. Only those who may build see it. */
export function NewButton({ label, ...link }: Looks & { to: string; label: string }): ReactNode {
  return (
    useMay('build') && (
      <LinkButton icon={Plus} {...link}>
        {label}
      </LinkButton>
    )
  );
}
