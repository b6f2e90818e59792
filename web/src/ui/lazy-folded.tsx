import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { Boundary } from './states.tsx';

/** Its content is drawn, and fetches what it needs, only while it is open. */
export function LazyFolded({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <div className="space-y-1.5">
      <Button
        look="quiet"
        small
        icon={isOpen ? ChevronDown : ChevronRight}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {title}
      </Button>
      {isOpen && (
        <div className="space-y-1.5 border-l-2 pl-2.5">
          <Boundary>{children}</Boundary>
        </div>
      )}
    </div>
  );
}
