import { type ReactNode, useState } from 'react';
import type { EntryView } from '../../../src/definitions/api/entries.ts';
import { mapValues } from '../../../src/definitions/json.ts';
import { api } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { AddressField } from '../form/address-field.tsx';
import { AuthFields } from '../form/auth-fields.tsx';
import { phrased, Radios } from '../form/choice-fields.tsx';
import type { Draft } from '../form/draft.ts';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { HeadersField } from '../form/headers-field.tsx';
import { TextField } from '../form/text-fields.tsx';
import { UPLOAD, UploadField } from '../form/upload-field.tsx';
import { type FormState, textAt } from '../form/use-form.ts';
import { HiddenSimulation } from '../simulation/simulation-control.tsx';
import { TimeLimitField } from '../tools/policy-fields.tsx';
import { SharingButton } from '../tools/sharing.tsx';
import { Badge } from '../ui/badge.tsx';
import { Card, Columns, Folded } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { t } from '../words/t.ts';
import { ActionsCard } from './actions-card.tsx';
import { PublishButton } from './publish.tsx';
import { SimulationsCard } from './simulations-card.tsx';
import { VersionsCard } from './versions-card.tsx';

/** The simulated versions have a card and a Save of their own. A save that leaves them out keeps them. */
function withoutSimulations({ defaultSimulation: _default, actions = {}, ...settings }: Draft): Draft {
  const policies = mapValues(actions as Record<string, Draft>, ({ simulation: _own, ...policy }) => policy);
  const said = Object.entries(policies).filter(([, policy]) => Object.keys(policy).length > 0);
  return { ...settings, actions: Object.fromEntries(said) };
}

export default function ConnectorPage(): ReactNode {
  const entry = useEntry('connectors');
  const editor = useEditor('connectors', entry, { blank: { type: 'openapi' }, edited: withoutSimulations });
  const isSubscription = entry?.meta.subscription !== undefined;
  return (
    <EntryPage
      of={editor}
      newTitle={t('New connector')}
      back={{ to: '/engine-room', label: t('Engine room') }}
      badges={isSubscription && <Badge>{t('Subscription')}</Badge>}
      actions={
        entry &&
        entry.meta.access !== 'use' && (
          <>
            {!isSubscription && <PublishButton name={entry.name} />}
            <SharingButton kind="connectors" name={entry.name} />
          </>
        )
      }
    >
      {entry ? (
        <Existing editor={editor} entry={entry} />
      ) : (
        <Form of={editor.form}>
          <SourceCard editor={editor} />
          <SaveBar />
        </Form>
      )}
    </EntryPage>
  );
}

function Existing({ editor, entry }: { editor: Editor; entry: EntryView }): ReactNode {
  const actions = useAll(api('/connectors/{name}/actions', { name: entry.name }));
  if (entry.meta.access === 'use') {
    return (
      <>
        <Notice>{t('It is shared with you to use, without its content.')}</Notice>
        <ActionsCard actions={actions} />
        <Card title={t('Simulated versions')}>
          <HiddenSimulation />
        </Card>
      </>
    );
  }
  return (
    <>
      <Form of={editor.form}>
        <SourceCard editor={editor} />
        <ActionsCard
          actions={actions}
          form={editor.form}
          isSubscription={entry.meta.subscription !== undefined}
        />
        <SaveBar />
      </Form>
      <SimulationsCard connector={entry} actions={actions} />
      <VersionsCard connector={entry} form={editor.form} />
    </>
  );
}

function SourceCard({ editor }: { editor: Editor }): ReactNode {
  const { entry, form } = editor;
  const { name, type, command } = form.value;
  const isSubscription = entry?.meta.subscription !== undefined;
  return (
    <Card title={t('Connection')}>
      {!entry && (
        <Radios
          label={t('Kind')}
          options={phrased({ openapi: 'An OpenAPI document', mcp: 'An MCP server' })}
          value={type as 'openapi'}
          onChange={(chosen) => form.set([], { name, type: chosen })}
        />
      )}
      <NameField
        of={editor}
        hint={t('Letters, digits, "_" and "-", such as crm. The names of its actions start with it.')}
      />
      {type === 'openapi' && !isSubscription && <DocumentFields form={form} />}
      {type === 'openapi' && (
        <AddressField
          at="baseUrl"
          label={t('Address of the API')}
          hint={
            isSubscription
              ? t("Leave it empty to use the publisher's.")
              : t('Leave it empty to use the one in the document.')
          }
        />
      )}
      {type === 'mcp' && !command && <AddressField at="url" label={t('Address')} />}
      {command ? (
        <Notice>{t('It runs a command that only the operator can change.')}</Notice>
      ) : (
        <AuthFields />
      )}
      <Folded title={t('More settings')}>
        {!command && <HeadersField />}
        <Columns>
          <TextField
            at="prefix"
            label={t('Prefix of its actions')}
            placeholder={`${entry?.name ?? name ?? ''}_`}
          />
          <TimeLimitField />
        </Columns>
      </Folded>
    </Card>
  );
}

type Place = 'file' | 'address';

const placeOf = (spec: string): Place => (spec.startsWith(UPLOAD) ? 'file' : 'address');

function DocumentFields({ form }: { form: FormState }): ReactNode {
  const [spec, stored] = [textAt(form.value, 'spec'), textAt(form.stored, 'spec')];
  // An empty field does not tell where the document is.
  const [last, setLast] = useState<Place>('file');
  const place = spec ? placeOf(spec) : last;
  if (place !== last) setLast(place);

  function choose(chosen: Place): void {
    setLast(chosen);
    form.set(['spec'], stored && placeOf(stored) === chosen ? stored : undefined);
  }

  return (
    <>
      <Radios
        label={t('Where the document is')}
        options={phrased({ file: 'In a file', address: 'At an address' })}
        value={place}
        onChange={choose}
      />
      {place === 'file' ? (
        <UploadField
          at="spec"
          label={t('OpenAPI document')}
          formats={['other']}
          hint={t('In JSON or YAML.')}
        />
      ) : (
        <AddressField at="spec" label={t('OpenAPI document')} />
      )}
    </>
  );
}
