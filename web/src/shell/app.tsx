import { type ReactNode, useEffect, useState } from 'react';
import { Route, Routes } from 'react-router';
import { Entrance } from '../account/entrance.tsx';
import { LinkPage } from '../account/link-page.tsx';
import { session, signOut, startSession } from '../account/session.ts';
import { SignInAgain, SignInPage } from '../account/sign-in.tsx';
import type { Problem } from '../api/problem.ts';
import { organisation, request } from '../api/request.ts';
import { unsaved } from '../form/use-form.ts';
import { Button } from '../ui/button.tsx';
import { useShared } from '../ui/shared-value.ts';
import { Boundary, Loading } from '../ui/states.tsx';
import { language, t } from '../words/t.ts';
import { Layout } from './layout.tsx';

export function App(): ReactNode {
  // Every screen below is drawn again when the language changes.
  useShared(language);
  useEffect(() => {
    const warn = (event: Event): unknown => unsaved.get().size > 0 && event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, []);
  return (
    <Boundary>
      <Routes>
        {['setup', 'invitation', 'reset-password'].map((kind) => (
          <Route key={kind} path={kind} element={<LinkPage />} />
        ))}
        <Route path="*" element={<SignedIn />} />
      </Routes>
    </Boundary>
  );
}

function SignedIn(): ReactNode {
  const current = useShared(session);
  const organisationId = useShared(organisation);
  const [outage, setOutage] = useState<Problem>();
  useEffect(() => {
    if (session.get() !== undefined) return;
    request('GET', '/api/auth/session').then(startSession, (problem: Problem) =>
      problem.status === 401 ? session.set(null) : setOutage(problem),
    );
  }, []);

  if (outage) throw outage;
  if (current === undefined) return <Loading />;
  if (current === null) return <SignInPage />;
  if (organisationId === '') {
    return (
      <Entrance title={t('You are in no organisation')} text={t('Ask an admin to invite you.')}>
        <Button onClick={signOut}>{t('Sign out')}</Button>
      </Entrance>
    );
  }
  return (
    <>
      <Boundary key={organisationId}>
        <Layout key={language.get()} />
      </Boundary>
      <SignInAgain person={current.person} />
    </>
  );
}
