import type { ReactNode } from 'react';
import { Columns } from '../ui/card.tsx';
import { t } from '../words/t.ts';
import { AddressField } from './address-field.tsx';
import { phrased, Select, SelectField } from './choice-fields.tsx';
import { Scope, useField } from './scope.tsx';
import { SecretField, TextField } from './text-fields.tsx';

const FIELDS: Record<string, () => ReactNode> = {
  bearer: () => <SecretField at="token" label={t('Token')} />,
  basic: () => (
    <Columns>
      <TextField at="username" label={t('User name')} keepsEmpty />
      <SecretField at="password" label={t('Password')} />
    </Columns>
  ),
  key: () => (
    <Columns>
      <TextField at="name" label={t('Name of the key')} placeholder="X-Api-Key" />
      <SecretField at="value" label={t('Key')} />
      <SelectField
        at="in"
        label={t('Sent in')}
        usual="header"
        options={phrased({ header: 'A header', query: 'The address' })}
      />
    </Columns>
  ),
  oauth: () => (
    <>
      <AddressField at="tokenUrl" label={t('Token address')} />
      <Columns>
        <TextField at="clientId" label={t('Client ID')} />
        <SecretField at="clientSecret" label={t('Client secret')} />
        <TextField at="scope" label={t('Scope')} />
      </Columns>
    </>
  ),
};

export function AuthFields(): ReactNode {
  const { value, set } = useField<{ type: string } | null>('auth');
  return (
    <>
      <Select
        label={t('Authentication')}
        blank={t('None')}
        options={phrased<string>({
          bearer: 'Bearer token',
          basic: 'User name and password',
          key: 'API key',
          oauth: 'OAuth client credentials',
        })}
        value={value?.type}
        onChange={(type) => set(type ? { type } : null)}
      />
      <Scope at="auth">{value && FIELDS[value.type]?.()}</Scope>
    </>
  );
}
