import type { ReactNode } from 'react';
import { useMay } from '../api/queries.ts';
import { phrased, Radios } from '../form/choice-fields.tsx';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { JsonField } from '../form/parsed-fields.tsx';
import { TextField } from '../form/text-fields.tsx';
import { textAt } from '../form/use-form.ts';
import { HiddenSimulation, SimulationControl } from '../simulation/simulation-control.tsx';
import { Card, Folded } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { Boundary } from '../ui/states.tsx';
import { TOOL_TYPES } from '../words/names.ts';
import { t } from '../words/t.ts';
import { TryButton } from './call-form.tsx';
import { PolicyFields } from './policy-fields.tsx';
import { SharingButton } from './sharing.tsx';
import { FIELDS_BY_TYPE } from './tool-fields.tsx';

export default function ToolPage(): ReactNode {
  const entry = useEntry('tools');
  const editor = useEditor('tools', entry, { blank: { type: 'http' } });
  const mayCall = useMay('use');
  const isHidden = entry?.meta.access === 'use';
  return (
    <EntryPage
      of={editor}
      newTitle={t('New tool')}
      back={{ to: '/engine-room', label: t('Engine room') }}
      actions={
        entry && (
          <>
            {mayCall && (
              <TryButton tool={entry} form={editor.form} at={['simulation']}>
                {editor.form.isChanged && <Notice>{t('This tries the tool as it was last saved.')}</Notice>}
              </TryButton>
            )}
            {!isHidden && <SharingButton kind="tools" name={entry.name} />}
          </>
        )
      }
    >
      {isHidden ? (
        <>
          <Card title={t('What it does')}>
            <p>{entry.description}</p>
            <Notice>{t('It is shared with you to use, without its content.')}</Notice>
          </Card>
          <Card title={t('Simulated version')}>
            <HiddenSimulation />
          </Card>
        </>
      ) : (
        <ToolForm editor={editor} />
      )}
    </EntryPage>
  );
}

function ToolForm({ editor }: { editor: Editor }): ReactNode {
  const { entry, form } = editor;
  const type = textAt(form.value, 'type') as keyof typeof TOOL_TYPES;
  const Fields = FIELDS_BY_TYPE[type];
  const { name, description } = form.value;
  return (
    <Form of={form}>
      <Card title={t('What it does')}>
        {!entry && (
          <Radios
            label={t('Kind')}
            options={phrased(TOOL_TYPES).filter(({ value }) => value !== 'module')}
            value={type}
            onChange={(chosen) => form.set([], { name, description, type: chosen })}
          />
        )}
        <NameField of={editor} hint={t('Letters, digits, "_" and "-", such as get_order.')} />
        <TextField
          at="description"
          rows={2}
          label={t('Description')}
          hint={t('It tells the model when to use the tool.')}
        />
        <Boundary>
          <Fields />
        </Boundary>
        <Folded title={t('More settings')} open={!!(form.stored.approval || form.stored.leaveOutOfTrials)}>
          <PolicyFields />
          <JsonField
            at="output"
            rows={2}
            label={t('JSON Schema of its result')}
            hint={t('Fixed responses are compared with it.')}
          />
        </Folded>
      </Card>
      <Card title={t('Simulated version')}>
        <SimulationControl at="simulation" name={entry?.name} isDatabase={type === 'sql'} />
      </Card>
      <SaveBar />
    </Form>
  );
}
