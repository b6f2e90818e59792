import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Checkbox, phrased, Radios, Select } from '../form/choice-fields.tsx';
import { Unreadable } from '../form/draft.ts';
import { FaultList, Field } from '../form/field.tsx';
import { JsonField } from '../form/parsed-fields.tsx';
import { useRows } from '../form/rows.ts';
import { IfEditable, useField } from '../form/scope.tsx';
import { Button, IconButton } from '../ui/button.tsx';
import { Panel } from '../ui/card.tsx';
import { t } from '../words/t.ts';
import { type Argument, argumentsOf, isSimple, SIMPLE_TYPES, schemaOf } from './schema.ts';

type Mode = 'text' | 'list' | 'schema';

const BLANK: Argument = { name: '', type: 'string', required: true };

/** What a tool takes. */
export function ArgumentsField(): ReactNode {
  const { value, faults, set } = useField<unknown>('input');
  const [wantsSchema, setWantsSchema] = useState(false);
  const [rows, setRows] = useRows(
    value,
    () => argumentsOf(value),
    (edited) => {
      const given = edited
        .map((row) => ({ ...row, name: row.name.trim() }))
        .filter(({ name }) => name !== '');
      const isRepeated = new Set(given.map(({ name }) => name)).size < given.length;
      const schema = isRepeated
        ? new Unreadable('', t('Two arguments have the same name. Rename one.'))
        : schemaOf(given);
      set(schema);
      return schema;
    },
  );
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
      <Field bare label={label}>
        {(control) => (
          <input
            {...control}
            placeholder={label}
            value={row[key] ?? ''}
            onChange={({ target }) => edit({ [key]: target.value })}
          />
        )}
      </Field>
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
            <IfEditable>
              <IconButton
                icon={Trash2}
                label={t('Remove')}
                onClick={() => onChange(rows.toSpliced(index, 1))}
              />
            </IfEditable>
          </div>
        </div>
      </Panel>
    );
  }
  return (
    <>
      {rows.map(rowAt)}
      <IfEditable>
        <Button small icon={Plus} onClick={() => onChange([...rows, BLANK])}>
          {t('Add an argument')}
        </Button>
      </IfEditable>
    </>
  );
}
