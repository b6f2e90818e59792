/** Reads scenarios from a file, with a preview in which each column is given its meaning. */

import { type ReactNode, useState } from 'react';
import type { ScenarioView } from '../../../src/definitions/api/entries.ts';
import type { Preview } from '../../../src/definitions/api/projects.ts';
import { named, phrased, Radios, Select } from '../form/choice-fields.tsx';
import { Button, Buttons } from '../ui/button.tsx';
import { Columns } from '../ui/card.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { Failure, Notice } from '../ui/notice.tsx';
import { say, t } from '../words/t.ts';
import { PreviewTable } from './preview-table.tsx';
import { type Reading, usePreview } from './use-preview.ts';

const HEADER_ROWS = Array.from({ length: 30 }, (_, index) => String(index + 1));
const REPLACING = {
  none: 'Keep them all',
  same: 'Replace those of the same name',
  all: 'Remove them all',
} as const;
const MOST_PROBLEMS = 8;

interface Props {
  existing: ScenarioView[];
  onImport(all: ScenarioView[]): void;
}

export function ImportForm({ existing, onImport }: Props): ReactNode {
  const { reading, preview, error, isCurrent, read } = usePreview();
  const [replaces, setReplaces] = useState<keyof typeof REPLACING>('none');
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
          busy={reading && !isCurrent && !error}
          onFile={(file) => read({ file })}
        />
        <span className="wrap-anywhere">{reading?.file.name}</span>
      </Buttons>
      <Failure of={error} />
      {error && reading && <Button onClick={() => read(reading)}>{t('Try again')}</Button>}
      {preview && reading && (
        <>
          <TableChoices preview={preview} reading={reading} read={read} />
          <Problems of={preview} />
          {preview.skipped.length > 0 && (
            <Notice tone="unsure">
              {t('These columns are not known, and are ignored: {{names}}', {
                names: preview.skipped.join(', '),
              })}
            </Notice>
          )}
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
            disabled={!isCurrent || names.size === 0}
            onClick={() => onImport([...kept, ...withFreeNames(preview.scenarios, kept)])}
          >
            {t('Import {{count}} scenarios', { count: names.size })}
          </Button>
        </>
      )}
    </>
  );
}

interface ChoicesProps {
  preview: Preview;
  reading: Reading;
  read(reading: Reading): void;
}

function TableChoices({ preview, reading, read }: ChoicesProps): ReactNode {
  const { file, sheet = preview.sheet, columns: chosen = [] } = reading;
  const meanings = preview.columns.map(({ meaning }, index) => chosen[index] || meaning || '');
  const choose = (column: number, meaning: string): void =>
    read({
      ...reading,
      columns: meanings.map((_, index) => (index === column ? meaning : (chosen[index] ?? ''))),
    });
  return (
    <>
      <Columns>
        {preview.sheets.length > 1 && (
          <Select
            label={t('Sheet')}
            options={named(preview.sheets)}
            value={sheet}
            onChange={(name) => read({ file, sheet: name })}
          />
        )}
        {preview.headerRow !== undefined && (
          <Select
            label={t('Row with the headers')}
            options={named(HEADER_ROWS)}
            value={reading.headerRow ?? String(preview.headerRow)}
            onChange={(headerRow) => read({ file, sheet, headerRow })}
          />
        )}
      </Columns>
      {preview.columns.length > 0 && <PreviewTable preview={preview} meanings={meanings} onChoose={choose} />}
    </>
  );
}

function Problems({ of: { problems, problemCount } }: { of: Preview }): ReactNode {
  if (problemCount === 0) return null;
  const placeOf = ({ row, column }: Preview['problems'][number]): string =>
    [row && t('Row {{number}}', { number: row }), column && t('column {{name}}', { name: column })]
      .filter(Boolean)
      .join(', ');
  return (
    <Notice tone="bad">
      {problems.slice(0, MOST_PROBLEMS).map((problem) => (
        <p key={problem.place + problem.message}>
          <strong className="mr-1.5 empty:hidden">{placeOf(problem)}</strong>
          {say(problem.messageData, problem.message)}
        </p>
      ))}
      {problemCount > MOST_PROBLEMS && (
        <p>{t('…and {{number}} more.', { number: problemCount - MOST_PROBLEMS })}</p>
      )}
    </Notice>
  );
}

/** A scenario whose name is taken is numbered, as in "refund (2)". */
export function withFreeNames(
  added: readonly ScenarioView[],
  existing: readonly ScenarioView[],
): ScenarioView[] {
  const taken = new Set(existing.map(({ name }) => name));
  return added.map((scenario) => {
    let { name } = scenario;
    for (let number = 2; name !== undefined && taken.has(name); number++)
      name = `${scenario.name} (${number})`;
    taken.add(name);
    return { ...scenario, name };
  });
}
