import { lazy, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { useMay } from '../api/queries.ts';
import { FlowFields } from '../flows/flow-fields.tsx';
import { flowAsEdited, flowAsSent } from '../flows/saving.ts';
import { EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { Card } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { t } from '../words/t.ts';
import { AgentFields, OutsideFields } from './agent-fields.tsx';

const Talk = lazy(() => import('../live/talk.tsx'));

export default function AgentPage(): ReactNode {
  const entry = useEntry('agents');
  const isNewFlow = useLocation().pathname === '/new/flow';
  const editor = useEditor('agents', entry, {
    blank: isNewFlow ? { type: 'flow', nodes: [] } : { tools: [] },
    edited: flowAsEdited,
    sent: flowAsSent,
  });
  const mayUse = useMay('use');
  const [tab, tabs] = useTabs({ settings: 'Settings', playground: !!entry && mayUse && 'Playground' });
  const { type } = editor.form.value;
  return (
    <EntryPage
      of={editor}
      mode={tab === 'playground' ? 'live' : undefined}
      newTitle={isNewFlow ? t('New flow') : t('New agent')}
      back={{ to: '/agents', label: t('Agents and flows') }}
    >
      {tabs}
      {tab === 'playground' && entry ? (
        <>
          {editor.form.isChanged && (
            <Notice tone="unsure">
              {t('Your unsaved changes are not part of this. Save first to include them.')}
            </Notice>
          )}
          <Talk agent={entry.name} showsThoughts />
        </>
      ) : (
        <Form of={editor.form}>
          {type === 'flow' && !entry && (
            <Card>
              <NameField of={editor} />
            </Card>
          )}
          {type === 'flow' ? (
            <FlowFields name={entry?.name} />
          ) : type === 'external' ? (
            <OutsideFields />
          ) : (
            <AgentFields editor={editor} />
          )}
          <SaveBar />
        </Form>
      )}
    </EntryPage>
  );
}
