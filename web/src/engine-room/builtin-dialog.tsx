import type { ReactNode } from 'react';
import { api } from '../api/address.ts';
import { change, useMay, useRead } from '../api/queries.ts';
import { AddressField } from '../form/address-field.tsx';
import { SelectField } from '../form/choice-fields.tsx';
import { Form, Submit } from '../form/form.tsx';
import { NumberField } from '../form/parsed-fields.tsx';
import { SecretField, StoredSecrets, TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { SimulationControl } from '../simulation/simulation-control.tsx';
import { PolicyFields } from '../tools/policy-fields.tsx';
import { Button } from '../ui/button.tsx';
import { Columns, Folded } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { type Phrase, t } from '../words/t.ts';

const SEARCH_PROVIDERS = [
  { value: 'searxng', label: 'SearXNG' },
  { value: 'brave', label: 'Brave' },
  { value: 'tavily', label: 'Tavily' },
];

interface Builtin {
  text: Phrase;
  /** By argument. They stand in for the server's descriptions, which are written for a model and only in English. */
  hints?: Record<string, Phrase>;
  settings?(): ReactNode;
}

const ADDRESSES = 'One mail address, or a list of them.';

export const BUILTINS: Record<string, Builtin> = {
  calculator: { text: 'Works out sums.' },
  current_time: {
    text: 'Tells the date and the time.',
    hints: { timeZone: 'Such as Europe/Madrid. UTC if left out.' },
  },
  fetch_page: { text: 'Reads the text of a web page.', hints: { url: 'Starts with https:// or http://.' } },
  web_search: {
    text: 'Searches the web.',
    settings: () => (
      <>
        <Columns>
          <SelectField
            at="provider"
            label={t('Search provider')}
            blank={t('None')}
            options={SEARCH_PROVIDERS}
          />
          <NumberField at="maxResults" label={t('Most results')} placeholder="5" />
        </Columns>
        <AddressField at="url" label={t('Address')} hint={t('Only SearXNG needs one.')} />
        <SecretField at="apiKey" label={t('API key')} removable />
      </>
    ),
  },
  send_email: {
    text: 'Sends an email.',
    hints: { to: ADDRESSES, cc: ADDRESSES },
    settings: () => (
      <>
        <Columns>
          <TextField at="host" label={t('Mail server')} placeholder="smtp.example.com" />
          <NumberField at="port" label={t('Port')} placeholder="587" />
        </Columns>
        <Columns>
          <TextField at="user" label={t('User name')} />
          <SecretField at="password" label={t('Password')} removable />
        </Columns>
        <TextField at="from" label={t('Sender')} placeholder="shop@example.com" />
        <TextField
          at="url"
          label={t('Or the whole address, in place of server and port')}
          placeholder="smtps://"
        />
      </>
    ),
  },
};

export const describeBuiltin = (name: string): string | undefined => BUILTINS[name] && t(BUILTINS[name].text);

export function BuiltinForm({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const address = api('/builtins/{name}', { name });
  const { meta, ...stored } = useRead(address);
  const isAdmin = useMay('administer');
  const form = useForm({
    stored,
    etag: meta.etag,
    readOnly: !isAdmin,
    async save(body, etag = '') {
      const { warningsData } = (await change('PUT', address, { body, etag })).meta;
      if (!warningsData?.length) onClose();
      return warningsData;
    },
  });

  return (
    <Form of={form}>
      <p className="text-muted">{t('This holds for the whole organisation.')}</p>
      <SimulationControl at="simulation" name={name} />
      {isAdmin ? (
        <StoredSecrets value={meta.secrets ?? []}>
          <Folded title={t('Settings')} open={BUILTINS[name]?.settings !== undefined}>
            {BUILTINS[name]?.settings?.()}
            <PolicyFields />
          </Folded>
          <Submit label={t('Save')}>
            <Button onClick={onClose}>{t('Cancel')}</Button>
          </Submit>
        </StoredSecrets>
      ) : (
        <Notice>{t('Only an admin can change it.')}</Notice>
      )}
    </Form>
  );
}
