import type { ReactNode } from 'react';
import { useMe } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { phrased, Radios } from '../form/choice-fields.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { applyTheme, theme } from '../shell/theme.ts';
import { Card, Columns } from '../ui/card.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { useShared } from '../ui/shared-value.ts';
import { chooseLanguage, LANGUAGES, type Language, language, t } from '../words/t.ts';

export function Profile(): ReactNode {
  const { organisation } = useMe();
  const form = useForm({
    stored: {},
    save: (body) => request('POST', '/api/auth/change-password', { body }),
  });
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value: value as Language, label }));
  return (
    <>
      <Card title={t('In this browser')}>
        <Radios label={t('Language')} options={languages} value={language.get()} onChange={chooseLanguage} />
        <Radios
          label={t('Theme')}
          options={phrased({ system: 'As the system', light: 'Light', dark: 'Dark' })}
          value={useShared(theme)}
          onChange={applyTheme}
        />
      </Card>
      <Card title={t('Password')} text={t('This signs you out everywhere else.')}>
        <Form of={form}>
          <Columns>
            <TextField
              at="password"
              type="password"
              autoComplete="current-password"
              label={t('Current password')}
            />
            <TextField
              at="newPassword"
              type="password"
              autoComplete="new-password"
              label={t('New password')}
              hint={t('At least 10 characters.')}
            />
          </Columns>
          <SaveBar label={t('Change password')} />
        </Form>
      </Card>
      <ConfirmButton
        label={t('Leave the organisation')}
        question={t('Leave "{{name}}"? To come back, you will need an invitation.', {
          name: organisation.name,
        })}
        work={() => request('DELETE', '/me').then(() => location.assign('/'))}
      />
    </>
  );
}
