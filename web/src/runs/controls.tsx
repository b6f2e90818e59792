/** What can be done with a run or a trial. */

import { Download, Play, Square, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { RunStatus } from '../../../src/definitions/api/runs.ts';
import { api } from '../api/address.ts';
import { change, useMay, useTask } from '../api/queries.ts';
import { download } from '../api/request.ts';
import { Form, Submit } from '../form/form.tsx';
import { NumberField } from '../form/parsed-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { Button, Buttons } from '../ui/button.tsx';
import { ConfirmButton, DialogButton } from '../ui/dialog.tsx';
import { Failure } from '../ui/notice.tsx';
import { TaskButton } from '../ui/task-button.tsx';
import { type Phrase, t } from '../words/t.ts';
import { isActive } from './status.tsx';

interface Props {
  kind: 'runs' | 'trials';
  of: { id: string; status: RunStatus; evaluation: string };
}

const FORMATS: [format: string, ending: string, label: Phrase][] = [
  ['html', 'html', 'Report (HTML)'],
  ['csv', 'csv', 'Spreadsheet (CSV)'],
  ['markdown', 'md', 'Markdown'],
  ['junit', 'xml', 'JUnit'],
  ['json', 'json', 'JSON'],
];

export function Controls({ kind, of: subject }: Props): ReactNode {
  const { id } = subject;
  const mayBuild = useMay('build');
  const navigate = useNavigate();
  const stop = () => change('POST', api(`/${kind}/{id}/cancel`, { id }));
  const remove = () => change('DELETE', api(`/${kind}/{id}`, { id })).then(() => navigate(`/${kind}`));

  if (isActive(subject)) return mayBuild && <TaskButton icon={Square} label={t('Stop')} work={stop} />;
  return (
    <>
      {mayBuild && subject.status === 'cancelled' && (
        <DialogButton icon={Play} look="primary" label={t('Resume')}>
          {() => <Resume kind={kind} of={subject} />}
        </DialogButton>
      )}
      {/* A trial's report is about its verdict. Without one, each of its runs is exported by itself. */}
      {(kind === 'runs' || subject.status === 'finished') && <ExportButton kind={kind} of={subject} />}
      {mayBuild && (
        <ConfirmButton
          icon={Trash2}
          label={t('Delete')}
          question={t('Delete these results? This cannot be undone.')}
          work={remove}
        />
      )}
    </>
  );
}

function Resume({ kind, of: { id } }: Props): ReactNode {
  const form = useForm({
    stored: {},
    save: (body) => change('POST', api(`/${kind}/{id}/resume`, { id }), { body }),
  });
  return (
    <Form of={form} actsForReal>
      <p>{t('The attempts that finished are kept, and the rest are run.')}</p>
      <NumberField at="budget" label={t('Budget')} hint={t('Leave it empty to keep the one that it has.')} />
      <Submit label={t('Resume')} />
    </Form>
  );
}

export function ExportButton({ kind, of: { id, evaluation } }: Props): ReactNode {
  // A viewer reads no answers, and only JSON can be given without them.
  const formats = FORMATS.slice(useMay('build') ? 0 : -1);
  const save = useTask(([format, ending]: string[]) =>
    download(api(`/${kind}/{id}/export`, { id, format }), `${evaluation}-${id.slice(-6)}.${ending}`),
  );
  return (
    <DialogButton icon={Download} label={t('Export')}>
      {() => (
        <>
          <Buttons>
            {formats.map((format) => (
              <Button key={format[0]} onClick={() => save.mutate(format)}>
                {t(format[2])}
              </Button>
            ))}
          </Buttons>
          <Failure of={save.error} />
        </>
      )}
    </DialogButton>
  );
}
