import { ChevronLeft, FlaskConical, Radio } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';
import { t } from '../words/t.ts';
import { Buttons } from './button.tsx';
import { Boundary } from './states.tsx';

export interface PageProps {
  title: string;
  text?: ReactNode;
  back?: { to: string; label: string };
  badges?: ReactNode;
  actions?: ReactNode;
  mode?: 'live' | 'rehearsal';
  wide?: boolean;
  children?: ReactNode;
}

export function LiveBanner({ className = 'rounded-lg' }: { className?: string }): ReactNode {
  return (
    <p className={`flex items-center gap-2 bg-live-solid px-4 py-2 text-white ${className}`}>
      <Radio />
      <strong className="shrink-0 uppercase tracking-wide">{t('Live')}</strong>
      <span>{t('The real tools run here. Nothing is simulated.')}</span>
    </p>
  );
}

function RehearsalBanner(): ReactNode {
  return (
    <p className="flex items-center gap-2 border-b bg-accent-soft px-4 py-2 text-accent">
      <FlaskConical />
      <strong className="shrink-0">{t('Rehearsal')}</strong>
      <span>{t('Simulated versions answer for the tools that have one.')}</span>
    </p>
  );
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Ensayo`;
  }, [title]);
}

export function Page({ title, text, back, badges, actions, mode, wide, children }: PageProps): ReactNode {
  useTitle(mode === 'live' ? `${title} (${t('Live')})` : title);
  return (
    <>
      {mode === 'live' && <LiveBanner className="sticky top-0 z-20" />}
      {mode === 'rehearsal' && <RehearsalBanner />}
      <div className={`mx-auto space-y-5 p-4 sm:p-8 ${wide ? 'max-w-7xl' : 'max-w-4xl'}`}>
        <div className="flex flex-wrap items-end justify-between gap-3">
          <div className="flex-1 basis-64 space-y-1">
            {back && (
              <Link to={back.to} className="-ml-1 flex w-fit items-center text-muted hover:text-ink">
                <ChevronLeft />
                {back.label}
              </Link>
            )}
            <div className="flex flex-wrap items-center gap-2">
              <h1 className="font-semibold text-2xl tracking-tight">{title}</h1>
              {badges}
            </div>
            {text && <p className="text-muted">{text}</p>}
          </div>
          {actions && <Buttons>{actions}</Buttons>}
        </div>
        <Boundary>{children}</Boundary>
      </div>
    </>
  );
}
