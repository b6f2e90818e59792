import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/button.tsx';
import { t } from '../words/t.ts';
import { type Draft, valueAt, withValue } from './draft.ts';
import { FaultList, Group } from './field.tsx';
import { useRows } from './rows.ts';
import { IfEditable, useField } from './scope.tsx';

/** Sent back in place of a secret, it keeps that secret. */
const KEPT = '[secret]';
const PREFIX = 'headers.';

/** The server leaves a secret header out, and only names it. */
export const withSecretHeaders = (settings: Draft, secrets: readonly string[] = []): Draft =>
  secrets
    .filter((secret) => secret.startsWith(PREFIX))
    .reduce(
      (shown, secret) => withValue(shown, ['headers', secret.slice(PREFIX.length)], KEPT) as Draft,
      settings,
    );

type Header = [name: string, value: string];

export function HeadersField(): ReactNode {
  const { form, path, value, faults, set } = useField<Record<string, string | null>>('headers');
  const [rows, setRows] = useRows<Header>(
    value,
    () => Object.entries(value ?? {}).filter((header): header is Header => header[1] !== null),
    (edited) => {
      const removed = Object.keys(valueAt(form.stored, path) ?? {}).map((name) => [name, null]);
      const given = edited
        .filter((header) => header.some(Boolean))
        .map(([name, text]) => [name.trim(), text]);
      const headers = Object.fromEntries([...removed, ...given]);
      set(headers);
      return headers;
    },
  );
  const input = (index: number, part: 0 | 1, label: string): ReactNode => (
    <input
      className="control"
      aria-label={label}
      placeholder={label}
      disabled={form.readOnly}
      value={rows[index]?.[part]}
      onChange={({ target }) => setRows(withValue(rows, [index, part], target.value) as Header[])}
    />
  );
  return (
    <Group label={t('Headers')}>
      {[...rows.keys()].map((index) => (
        <div key={index} className="flex items-center gap-2">
          {input(index, 0, t('Header name'))}
          {input(index, 1, t('Header value'))}
          <IfEditable>
            <IconButton icon={Trash2} label={t('Remove')} onClick={() => setRows(rows.toSpliced(index, 1))} />
          </IfEditable>
        </div>
      ))}
      <FaultList faults={faults} />
      <IfEditable>
        <Button small icon={Plus} onClick={() => setRows([...rows, ['', '']])}>
          {t('Add a header')}
        </Button>
      </IfEditable>
    </Group>
  );
}
