import { Square, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, path } from '../api/address.ts';
import { change, useAll, useMay, usePages, useRead, useTask } from '../api/queries.ts';
import { CheckField, named, SelectField } from '../form/choice-fields.tsx';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { ScheduleField } from '../form/schedule-field.tsx';
import { TextField } from '../form/text-fields.tsx';
import { StepBadge } from '../steps/said.tsx';
import { useInAddress } from '../ui/address.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Card, Columns } from '../ui/card.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Failure, ScriptedNotice } from '../ui/notice.tsx';
import { Described, TableCard } from '../ui/table.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { TaskButton } from '../ui/task-button.tsx';
import { Copyable } from '../ui/value.tsx';
import { moment } from '../words/format.ts';
import { say, t } from '../words/t.ts';
import { LiveStepView } from './live-step.tsx';
import { isUnderWay, isWorking, stopStep } from './use-talk.ts';

const TRIGGERS = { hand: 'By hand', schedule: 'By its schedule', webhook: 'By its webhook' } as const;

export default function EmployeePage(): ReactNode {
  const entry = useEntry('employees');
  const editor = useEditor('employees', entry);
  const mayBuild = useMay('build');
  const [tab, tabs] = useTabs({ log: !!entry && mayBuild && 'Work log', settings: 'Settings' });
  return (
    <EntryPage
      of={editor}
      mode="live"
      newTitle={t('New virtual employee')}
      back={{ to: '/employees', label: t('Virtual employees') }}
      badges={!!entry?.paused && <Badge tone="unsure">{t('Paused')}</Badge>}
    >
      {tabs}
      {tab === 'log' && entry ? <WorkLog name={entry.name} /> : <Settings editor={editor} />}
    </EntryPage>
  );
}

function Settings({ editor }: { editor: Editor }): ReactNode {
  const { entry, form } = editor;
  return (
    <Form of={form}>
      <Card title={t('What it does')}>
        <Columns>
          <NameField of={editor} />
          <SelectField at="agent" label={t('Agent')} options={named(useAll('/agents'))} />
        </Columns>
        <TextField at="task" rows={4} label={t('Task')} hint={t('What it is told to do, each time.')} />
        <TextField
          at="description"
          label={t('Description')}
          hint={t('For people. The agent is not told it.')}
        />
      </Card>
      <Card title={t('Schedule')}>
        <ScheduleField />
        <CheckField
          at="paused"
          label={t('Paused')}
          hint={t('Neither its schedule nor its webhook starts any work.')}
        />
      </Card>
      {entry && (
        <Card
          title={t('Webhook')}
          text={t(
            'Another system can POST to this address with an API key. The agent is given the body beside its task.',
          )}
        >
          <Copyable
            label={t('Webhook')}
            text={location.origin + path`/api/v1/employees/${entry.name}/webhook`}
          />
        </Card>
      )}
      <SaveBar />
    </Form>
  );
}

function WorkLog({ name }: { name: string }): ReactNode {
  const address = api('/employees/{name}/work', { name });
  const work = usePages(address, { poll: (steps) => (steps.some(isUnderWay) ? 1500 : 10_000) });
  const start = useTask(() => change('POST', address));
  const [open, setOpen] = useInAddress('work');
  return (
    <>
      <Failure of={start.error} />
      <TableCard
        title={t('Work log')}
        actions={
          <Button look="live" icon={Zap} busy={start.isPending} onClick={() => start.mutate()}>
            {t('Work now')}
          </Button>
        }
        rows={work}
        empty={{ title: t('It has not worked yet') }}
        columns={[
          {
            title: t('When'),
            cell: ({ id, createdAt, output, error, errorData }) => (
              <Described text={output || say(errorData, error)}>
                <button type="button" className="link" onClick={() => setOpen(id)}>
                  {moment(createdAt)}
                </button>
              </Described>
            ),
          },
          { title: t('Started'), cell: ({ trigger = 'hand' }) => t(TRIGGERS[trigger]) },
          {
            title: t('Status'),
            cell: ({ status, scripted }) => (
              <Described>
                <StepBadge status={status} />
                {scripted && <Badge>{t('Scripted')}</Badge>}
              </Described>
            ),
          },
        ]}
      />
      {open && (
        <Dialog wide title={t('Work log')} onClose={() => setOpen(undefined)}>
          <OneWork id={open} />
        </Dialog>
      )}
    </>
  );
}

function OneWork({ id }: { id: string }): ReactNode {
  const step = useRead(api('/steps/{id}', { id }), (read) => isUnderWay(read) && 1500);
  return (
    <>
      {step.scripted && <ScriptedNotice />}
      <LiveStepView step={step} />
      {isWorking(step) && <TaskButton icon={Square} label={t('Stop')} work={() => stopStep(id)} />}
    </>
  );
}
