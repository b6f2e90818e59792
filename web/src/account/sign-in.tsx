import type { ReactNode } from 'react';
import type { SessionView } from '../../../src/definitions/api/accounts.ts';
import { hasExpired, request } from '../api/request.ts';
import { Form, Submit } from '../form/form.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { useShared } from '../ui/shared-value.ts';
import { t } from '../words/t.ts';
import { Entrance } from './entrance.tsx';
import { signOut, startSession } from './session.ts';

/** With `email`, only that person can sign in. */
function SignInForm({ email }: { email?: string }): ReactNode {
  const form = useForm({
    stored: { email },
    save: async (body) => startSession(await request('POST', '/api/auth/sign-in', { body })),
  });
  return (
    <Form of={form}>
      <TextField
        at="email"
        label={t('Email address')}
        type="email"
        autoComplete="username"
        readOnly={!!email}
      />
      <TextField at="password" label={t('Password')} type="password" autoComplete="current-password" />
      <Submit label={t('Sign in')}>{email && <Button onClick={signOut}>{t('Sign out')}</Button>}</Submit>
    </Form>
  );
}

export function SignInPage(): ReactNode {
  return (
    <Entrance title={t('Sign in')}>
      <SignInForm />
      <p className="text-muted text-xs">
        {t(
          'Accounts are made by invitation. On a new server, open the link that it printed when it started. If you have lost your password, ask whoever runs it.',
        )}
      </p>
    </Entrance>
  );
}

/** It covers the screen without closing it, so nothing that was typed is lost. */
export function SignInAgain({ person }: Pick<SessionView, 'person'>): ReactNode {
  return (
    useShared(hasExpired) && (
      <Dialog title={t('Your session has ended')}>
        <p className="text-muted">
          {t('Sign in again to go on where you were. Nothing that you typed is lost.')}
        </p>
        <SignInForm email={person.email} />
      </Dialog>
    )
  );
}
