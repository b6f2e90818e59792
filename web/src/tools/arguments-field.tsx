import { type ReactNode, useState } from 'react';
import { Checkbox, phrased, Radios, Select } from '../form/choice-fields.tsx';
import { Unreadable } from '../form/draft.ts';
import { FaultList, Input } from '../form/field.tsx';
import { AddButton, RemoveButton } from '../form/list-field.tsx';
import { JsonField, useAsTyped } from '../form/parsed-fields.tsx';
import { useField } from '../form/scope.tsx';
import { Panel } from '../ui/card.tsx';
import { t } from '../words/t.ts';
import { type Argument, argumentsOf, isSimple, SIMPLE_TYPES, schemaOf } from './schema.ts';

type Mode = 'text' | 'list' | 'schema';

const BLANK: Argument = { name: '', type: 'string', required: true };

function schemaOfRows(rows: Argument[]): object {
  const given = rows.map((row) => ({ ...row, name: row.name.trim() })).filter(({ name }) => name !== '');
  const isRepeated = new Set(given.map(({ name }) => name)).size < given.length;
  return isRepeated
    ? new Unreadable('', t('Two arguments have the same name. Rename one.'))
    : schemaOf(given);
}

/** What a tool takes. */
export function ArgumentsField(): ReactNode {
  const { value, faults, set } = useField<unknown>('input');
  const [wantsSchema, setWantsSchema] = useState(false);
  const [rows, setRows] = useAsTyped(value, () => argumentsOf(value), schemaOfRows, set);
  const isList = isSimple(value) || (value instanceof Unreadable && value.text === '');
  const mode: Mode = wantsSchema ? 'schema' : value === undefined ? 'text' : isList ? 'list' : 'schema';

  function choose(chosen: Mode): void {
    setWantsSchema(chosen === 'schema');
    if (chosen === 'text') set(undefined);
    if (chosen === 'list') setRows(rows.length > 0 ? rows : [BLANK]);
  }

  const modes = phrased<Mode>({ text: 'Plain text', list: 'Arguments', schema: 'A JSON Schema' });
  return (
    <div className="space-y-2">
      <Radios
        label={t('What it takes')}
        options={modes.filter((each) => each.value !== 'list' || value === undefined || isList)}
        value={mode}
        onChange={choose}
      />
      {mode === 'schema' ? (
        <JsonField at="input" bare label={t('A JSON Schema')} />
      ) : (
        <FaultList faults={faults} />
      )}
      {mode === 'list' && <ArgumentRows rows={rows} onChange={setRows} />}
    </div>
  );
}

function ArgumentRows({ rows, onChange }: { rows: Argument[]; onChange(rows: Argument[]): void }): ReactNode {
  function rowAt(row: Argument, index: number): ReactNode {
    const edit = (change: Partial<Argument>): void => onChange(rows.with(index, { ...row, ...change }));
    const text = (key: 'name' | 'description', label: string): ReactNode => (
      <Input
        bare
        label={label}
        placeholder={label}
        value={row[key] ?? ''}
        onChange={(typed) => edit({ [key]: typed })}
      />
    );
    return (
      <Panel key={index}>
        <div className="grid items-center gap-2 sm:grid-cols-[2fr_2fr_3fr_auto]">
          {text('name', t('Argument'))}
          <Select
            bare
            label={t('Kind of value')}
            options={phrased<string>(SIMPLE_TYPES)}
            value={String(row.type)}
            onChange={(type) => edit({ type })}
          />
          {text('description', t('What it means'))}
          <div className="flex items-center justify-between gap-1">
            <Checkbox
              label={t('Required')}
              checked={row.required}
              onChange={(required) => edit({ required })}
            />
            <RemoveButton onClick={() => onChange(rows.toSpliced(index, 1))} />
          </div>
        </div>
      </Panel>
    );
  }
  return (
    <>
      {rows.map(rowAt)}
      <AddButton label={t('Add an argument')} onClick={() => onChange([...rows, BLANK])} />
    </>
  );
}
