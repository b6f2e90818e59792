import type { ReactNode } from 'react';
import { Brand } from '../shell/brand.tsx';
import { Button } from '../ui/button.tsx';
import { useTitle } from '../ui/page.tsx';
import { chooseLanguage, LANGUAGES, language } from '../words/t.ts';

interface Props {
  title: string;
  text?: string;
  children?: ReactNode;
}

/** The frame of the screens that come before signing in. */
export function Entrance({ title, text, children }: Props): ReactNode {
  useTitle(title);
  const other = language.get() === 'en' ? 'es' : 'en';
  return (
    <main className="mx-auto flex min-h-dvh max-w-md flex-col justify-center gap-5 p-4">
      <div className="flex items-center justify-between">
        <Brand />
        <Button look="quiet" small lang={other} onClick={() => chooseLanguage(other)}>
          {LANGUAGES[other]}
        </Button>
      </div>
      <div className="space-y-5 rounded-2xl border bg-surface p-6 shadow-sm">
        <div className="space-y-1">
          <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
          {text && <p className="text-muted">{text}</p>}
        </div>
        {children}
      </div>
    </main>
  );
}
