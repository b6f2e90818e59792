import { ChevronRight } from 'lucide-react';
import { type PropsWithChildren, type ReactNode, useId } from 'react';
import { Buttons } from './button.tsx';
import { Boundary } from './states.tsx';

export interface CardHeading {
  title?: string;
  text?: string;
  actions?: ReactNode;
}

interface Props extends CardHeading {
  /** Its content, such as a table, reaches its edges. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, text, actions, flush, children }: Props): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={title && id} className="rounded-xl border bg-surface shadow-xs">
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3">
          <div className="flex-1 basis-48">
            <h2 id={id} className="font-semibold">
              {title}
            </h2>
            {text && <p className="mt-0.5 text-muted">{text}</p>}
          </div>
          {actions && <Buttons>{actions}</Buttons>}
        </div>
      )}
      <div className={flush ? '' : 'space-y-4 p-4'}>
        <Boundary>{children}</Boundary>
      </div>
    </section>
  );
}

export function Folded({
  title,
  open,
  children,
}: PropsWithChildren<{ title: string; open?: boolean }>): ReactNode {
  return (
    <details open={open} className="[&[open]>summary>svg]:rotate-90">
      <summary className="flex w-fit list-none items-center gap-1 rounded py-0.5 font-medium text-muted hover:text-ink">
        <ChevronRight />
        {title}
      </summary>
      <div className="mt-3 space-y-4">{children}</div>
    </details>
  );
}

export function Columns({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">{children}</div>;
}

/** One of several like things in a card, such as a rule. */
export function Panel({ title, actions, children }: Omit<Props, 'text' | 'flush'>): ReactNode {
  const id = useId();
  return (
    // biome-ignore lint/a11y/useSemanticElements: a legend cannot share its line with buttons
    <div role="group" aria-labelledby={title && id} className="space-y-3 rounded-lg border bg-page p-3">
      {title && (
        <div className="flex items-center justify-between gap-2">
          <p id={id} className="font-medium">
            {title}
          </p>
          <div className="flex shrink-0 gap-1">{actions}</div>
        </div>
      )}
      {children}
    </div>
  );
}
