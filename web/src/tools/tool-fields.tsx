/** The settings that are particular to each type of tool. */
import { type ComponentType, type ReactNode, use, useState } from 'react';
import { useAll } from '../api/queries.ts';
import { AddressField } from '../form/address-field.tsx';
import { AuthFields } from '../form/auth-fields.tsx';
import { CheckField, named, phrased, Radios, SelectField } from '../form/choice-fields.tsx';
import { HeadersField } from '../form/headers-field.tsx';
import { NumberField } from '../form/parsed-fields.tsx';
import { useField } from '../form/scope.tsx';
import { StoredSecrets, TextField } from '../form/text-fields.tsx';
import { UPLOAD, UploadField } from '../form/upload-field.tsx';
import { Folded } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import type { TOOL_TYPES } from '../words/names.ts';
import { t } from '../words/t.ts';
import { ArgumentsField } from './arguments-field.tsx';
import { ConnectionField } from './connection-field.tsx';

function ApiFields(): ReactNode {
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-[8rem_1fr]">
        <SelectField
          at="method"
          label={t('Method')}
          usual="GET"
          options={named(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'])}
        />
        <AddressField
          at="url"
          label={t('Address')}
          placeholder="https://shop.example/orders/{id}"
          hint={t('A name in braces stands for that argument.')}
        />
      </div>
      <ArgumentsField />
      <AuthFields />
      <CheckField
        at="readOnly"
        label={t('It only reads')}
        hint={t('It changes nothing, so it is safe to call for real in a test.')}
      />
      <Folded title={t('Headers and body')}>
        <HeadersField />
        <SelectField
          at="body"
          label={t('Send the arguments as')}
          usual="json"
          options={phrased({ json: 'JSON', form: 'A form' })}
        />
      </Folded>
    </>
  );
}

type Place = 'file' | 'server';

/** Undefined while the form does not show which. A connection that is left out keeps the stored server, and null removes it. */
function placeOf(connection: string | null | undefined, hasServer: boolean): Place | undefined {
  if (connection === undefined) return hasServer ? 'server' : undefined;
  if (connection === null || connection.startsWith(UPLOAD)) return 'file';
  return hasServer || /^\w+:\/\//.test(connection) ? 'server' : undefined;
}

function DatabaseFields(): ReactNode {
  const connection = useField<string | null>('connection');
  const query = useField<string>('query');
  const [chosenPlace, setPlace] = useState<Place>('file');
  const hasServer = use(StoredSecrets).includes('connection');
  const place = placeOf(connection.value, hasServer) ?? chosenPlace;
  const isFixed = query.value !== undefined;

  function chooseAuthor(author: string): void {
    query.set(author === 'fixed' ? '' : undefined);
    query.form.set(['input'], undefined);
  }

  return (
    <>
      <Radios
        label={t('Where the database is')}
        options={phrased({ file: 'An uploaded SQLite file', server: 'A PostgreSQL or MySQL server' })}
        value={place}
        onChange={(chosen) => {
          setPlace(chosen);
          connection.set(chosen === 'file' && hasServer ? null : undefined);
        }}
      />
      {place === 'file' ? (
        <UploadField at="connection" label={t('SQLite file')} formats={['sqlite']} />
      ) : (
        <ConnectionField />
      )}
      <Radios
        label={t('Who writes the SQL')}
        options={phrased({ model: 'The model', fixed: 'I do' })}
        value={isFixed ? 'fixed' : 'model'}
        onChange={chooseAuthor}
      />
      {isFixed && (
        <>
          <TextField
            at="query"
            code
            keepsEmpty
            rows={3}
            label={t('Statement')}
            placeholder="select * from orders where id = :id"
            hint={t('A name after a colon stands for that argument.')}
          />
          <ArgumentsField />
        </>
      )}
      <CheckField
        at="readOnly"
        usual
        label={t('It only reads')}
        hint={t('The database itself then refuses any change.')}
      />
      <NumberField at="maxRows" label={t('Most rows in a result')} placeholder="1000" />
    </>
  );
}

export const FIELDS_BY_TYPE: Record<keyof typeof TOOL_TYPES, ComponentType> = {
  http: ApiFields,
  sql: DatabaseFields,
  agent: function AgentFields() {
    return <SelectField at="agent" label={t('Agent that answers')} options={named(useAll('/agents'))} />;
  },
  module: () => <Notice>{t("The operator's own code answers. Only the operator can change it.")}</Notice>,
};
