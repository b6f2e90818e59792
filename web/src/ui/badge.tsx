import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export const TONES = {
  plain: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  bad: 'bg-bad-soft text-bad',
  unsure: 'bg-unsure-soft text-unsure',
  live: 'bg-live-soft text-live',
};

export type Tone = keyof typeof TONES;

interface Props {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = 'plain', icon: Icon, children }: Props): ReactNode {
  return (
    <span
      className={`inline-flex max-w-full shrink-0 items-center gap-1 rounded-md px-1.5 py-0.5 font-medium text-xs ${TONES[tone]}`}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}
