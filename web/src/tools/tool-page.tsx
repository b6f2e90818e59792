import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ToolEntry } from '../../../src/definitions/api/entries.ts';
import type { Json } from '../../../src/definitions/json.ts';
import { useMay } from '../api/me.ts';
import { phrased, Radios } from '../form/choice-fields.tsx';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { JsonField } from '../form/parsed-fields.tsx';
import { TextField } from '../form/text-fields.tsx';
import { textAt } from '../form/use-form.ts';
import { fixedResponse } from '../simulation/response-fields.tsx';
import { HiddenSimulation, SimulationControl } from '../simulation/simulation-control.tsx';
import { Card, Folded } from '../ui/card.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { LiveBanner } from '../ui/page.tsx';
import { Boundary } from '../ui/states.tsx';
import { t } from '../words/t.ts';
import { CallForm } from './call-form.tsx';
import { PolicyFields } from './policy-fields.tsx';
import { SharingButton } from './sharing.tsx';
import { FIELDS_BY_TYPE } from './tool-fields.tsx';
import { TOOL_TYPES } from './tool-types.ts';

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
            {mayCall && <TryButton tool={entry} editor={editor} />}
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

function TryButton({ tool, editor: { form } }: { tool: ToolEntry; editor: Editor }): ReactNode {
  return (
    <DialogButton icon={Play} label={t('Try it')}>
      {(close) => {
        const keep = (output: Json): void => {
          form.set(['simulation'], fixedResponse(output));
          close();
        };
        return (
          <>
            <LiveBanner />
            {form.isChanged && <Notice>{t('This tries the tool as it was last saved.')}</Notice>}
            <CallForm tool={tool} onKeep={form.readOnly ? undefined : keep} />
          </>
        );
      }}
    </DialogButton>
  );
}
