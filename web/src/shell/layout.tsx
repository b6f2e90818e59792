import { Menu, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link, useLocation } from 'react-router';
import { useMe } from '../api/queries.ts';
import { IconButton } from '../ui/button.tsx';
import { Boundary } from '../ui/states.tsx';
import { t } from '../words/t.ts';
import { Brand } from './brand.tsx';
import { Screens } from './screens.tsx';
import { Sidebar } from './sidebar.tsx';

export function Layout(): ReactNode {
  const me = useMe();
  const { pathname, key } = useLocation();
  const [menuOpenedAt, setMenuOpenedAt] = useState<string>();
  const isMenuOpen = menuOpenedAt === key;
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);
  useEffect(() => {
    if (shownPath.current === pathname) return;
    shownPath.current = pathname;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [pathname]);

  return (
    <div className="lg:flex">
      <header className="flex shrink-0 flex-col bg-surface max-lg:border-b lg:sticky lg:top-0 lg:h-dvh lg:w-60 lg:overflow-y-auto lg:border-r">
        <button type="button" className="not-focus:sr-only m-1 p-2" onClick={() => main.current?.focus()}>
          {t('Skip to the content')}
        </button>
        <div className="flex items-center justify-between px-4 py-3">
          <Link to="/">
            <Brand />
          </Link>
          <span className="lg:hidden">
            <IconButton
              icon={isMenuOpen ? X : Menu}
              label={t('Menu')}
              aria-expanded={isMenuOpen}
              onClick={() => setMenuOpenedAt(isMenuOpen ? undefined : key)}
            />
          </span>
        </div>
        <div className={`flex flex-1 flex-col gap-3 px-2 pb-2 ${isMenuOpen ? '' : 'max-lg:hidden'}`}>
          <Sidebar me={me} />
        </div>
      </header>
      <main ref={main} tabIndex={-1} className="flex-1 outline-none">
        <Boundary key={pathname}>
          <Screens />
        </Boundary>
      </main>
    </div>
  );
}
