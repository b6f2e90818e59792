/** Reads scenarios from a file, with a preview in which each column is given its meaning. */
import { type ReactNode, useState } from 'react';
import { useTask } from '../api/queries.ts';
import { request } from '../api/request.ts';
import type { Scenario } from '../api/types.ts';
import { named, phrased, Radios, Select } from '../form/choice-fields.tsx';
import { Button, Buttons } from '../ui/button.tsx';
import { Columns } from '../ui/card.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { Failure, Notice } from '../ui/notice.tsx';
import { fromServer, t } from '../words/t.ts';
import { withFreeNames } from './free-names.ts';
import { type Preview, PreviewTable } from './preview-table.tsx';

const HEADER_ROWS = Array.from({ length: 30 }, (_, index) => String(index + 1));
const REPLACING = {
  none: 'Keep them all',
  same: 'Replace those of the same name',
  all: 'Remove them all',
} as const;
const MOST_PROBLEMS = 8;

interface Reading {
  file: File;
  sheet?: string;
  headerRow?: string;
  columns?: string;
}

interface Props {
  existing: Scenario[];
  onImport(all: Scenario[]): void;
}

export function ImportForm({ existing, onImport }: Props): ReactNode {
  const [preview, setPreview] = useState<Preview>();
  const [replaces, setReplaces] = useState<keyof typeof REPLACING>('none');
  const task = useTask(({ file, ...choices }: Reading) =>
    request<Preview>('POST', `/scenarios/preview?${new URLSearchParams({ name: file.name, ...choices })}`, {
      body: file,
    }),
  );
  const read = (reading: Reading): void =>
    task.mutate(reading, { onSuccess: setPreview, onError: () => setPreview(undefined) });
  const reading = task.variables;
  const names = new Set(preview?.scenarios.map(({ name }) => name));
  const kept = { none: existing, same: existing.filter(({ name }) => !names.has(name)), all: [] }[replaces];
  return (
    <>
      <p className="text-muted">
        {t(
          'An Excel, CSV, TSV, YAML or JSON Lines file. In a table, each row is something that the user says, and rows with one name are the steps of one scenario.',
        )}
      </p>
      <Buttons>
        <FileButton
          label={t('Choose a file')}
          accept=".xlsx,.csv,.tsv,.txt,.yaml,.yml,.json,.jsonl,.ndjson"
          busy={task.isPending}
          onFile={(file) => read({ file })}
        />
        <span className="wrap-anywhere">{reading?.file.name}</span>
      </Buttons>
      <Failure of={task.error} />
      {preview && reading && (
        <>
          <TableChoices preview={preview} reading={reading} read={read} />
          <Problems of={preview} />
          {existing.length > 0 && (
            <Radios<keyof typeof REPLACING>
              label={t('The scenarios that are there now')}
              options={phrased(REPLACING)}
              value={replaces}
              onChange={setReplaces}
            />
          )}
          {kept.length < existing.length && (
            <Notice tone="unsure">
              {t('This replaces {{count}} scenarios.', { count: existing.length - kept.length })}
            </Notice>
          )}
          <Button
            look="primary"
            disabled={task.isPending || names.size === 0}
            onClick={() => onImport([...kept, ...withFreeNames(preview.scenarios, kept)])}
          >
            {t('Import {{count}} scenarios', { count: names.size })}
          </Button>
        </>
      )}
    </>
  );
}

function TableChoices({
  preview,
  reading,
  read,
}: {
  preview: Preview;
  reading: Reading;
  read(reading: Reading): void;
}): ReactNode {
  const { columns, ...withoutColumns } = reading;
  const meanings = columns?.split(',') ?? preview.columns.map(({ meaning }) => meaning ?? '');
  return (
    <>
      <Columns>
        {preview.sheets.length > 1 && (
          <Select
            label={t('Sheet')}
            options={named(preview.sheets)}
            value={preview.sheet}
            onChange={(sheet) => read({ file: reading.file, sheet })}
          />
        )}
        {preview.headerRow !== undefined && (
          <Select
            label={t('Row with the headers')}
            options={named(HEADER_ROWS)}
            value={String(preview.headerRow)}
            onChange={(headerRow) => read({ ...withoutColumns, headerRow })}
          />
        )}
      </Columns>
      {preview.columns.length > 0 && (
        <PreviewTable
          preview={preview}
          meanings={meanings}
          onChange={(chosen) => read({ ...reading, columns: chosen.join(',') })}
        />
      )}
    </>
  );
}

function Problems({ of: { problems, problemCount, columns } }: { of: Preview }): ReactNode {
  if (problemCount === 0) return null;
  const placeOf = ({ row, column }: Preview['problems'][number]): string =>
    [row && t('Row {{number}}', { number: row }), column && t('column {{name}}', { name: column })]
      .filter(Boolean)
      .join(', ');
  return (
    <Notice tone="bad">
      {columns.some(({ header, meaning }) => header && !meaning) && (
        <p className="font-medium">{t('Choose what each column means, or "Ignore".')}</p>
      )}
      {problems.slice(0, MOST_PROBLEMS).map((problem) => (
        <p key={problem.place + problem.message}>
          <strong className="mr-1.5 empty:hidden">{placeOf(problem)}</strong>
          {fromServer(problem.message)}
        </p>
      ))}
      {problemCount > MOST_PROBLEMS && (
        <p>{t('…and {{number}} more.', { number: problemCount - MOST_PROBLEMS })}</p>
      )}
    </Notice>
  );
}
