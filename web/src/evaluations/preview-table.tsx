import type { ReactNode } from 'react';
import type { Preview } from '../../../src/definitions/api/projects.ts';
import { phrased, Select } from '../form/choice-fields.tsx';
import { useTools } from '../tools/choices.tsx';
import { number } from '../words/format.ts';
import { t } from '../words/t.ts';

const MEANINGS = {
  ignore: 'Ignore',
  name: 'Name of the scenario',
  say: 'The user says',
  expected: 'Expected answer, judged by meaning',
  contains: 'The answer contains',
  notContains: 'The answer does not contain',
  called: 'It calls a tool',
  notCalled: 'It does not call a tool',
  with: 'With this input',
  ok: 'Whether the call succeeds',
  times: 'How many times',
  order: 'It calls tools in an order',
  maxCalls: 'It makes few calls',
  equals: 'The answer is exactly',
  matches: 'The answer matches a regular expression',
  ignoreCase: 'Ignore upper and lower case',
  jsonSchema: 'The answer fits a JSON Schema',
  judge: 'What a good answer does',
  sql: 'A query on the sandbox',
  rows: 'Or its rows match',
  tool: 'Whose sandbox, if there are several',
  tags: 'Tags',
  now: 'The date and time in it',
  goal: 'Their goal',
  persona: 'Who they are',
  maxSteps: 'Most steps',
} as const;

const SHOWN_ROWS = 6;

interface Props {
  preview: Preview;
  meanings: string[];
  onChoose(column: number, meaning: string): void;
}

export function PreviewTable({ preview: { columns, rows, rowCount }, meanings, onChoose }: Props): ReactNode {
  const responses = useTools().map(({ tool }) => ({
    value: `simulate:${tool}`,
    label: t('Fixed response of {{name}}', { name: tool }),
  }));
  const options = [...phrased(MEANINGS), ...responses];
  const shown = rows.slice(0, SHOWN_ROWS);
  return (
    <div className="space-y-1">
      <div className="relative overflow-x-auto rounded-lg border">
        <table className="w-full text-left">
          <thead className="bg-page">
            <tr>
              {[...columns.entries()].map(([index, { header }]) => (
                <th key={index} className="min-w-48 p-2 align-top">
                  <Select
                    label={header || t('No header')}
                    options={options}
                    value={meanings[index]}
                    onChange={(meaning) => onChoose(index, meaning)}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ number: key, cells }) => (
              <tr key={key} className="border-t">
                {[...columns.keys()].map((index) => (
                  <td
                    key={index}
                    className={`max-w-64 truncate px-3 py-1.5 ${meanings[index] === 'ignore' ? 'text-muted line-through' : ''}`}
                  >
                    {cells[index]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-muted text-xs">
        {t('Rows shown: {{some}} of {{all}}', { some: shown.length, all: number(rowCount) })}
      </p>
    </div>
  );
}
