import { LockKeyhole } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { markedSecret } from '../../../src/definitions/secret-marks.ts';
import { Button } from '../ui/button.tsx';
import { t } from '../words/t.ts';
import type { FieldProps } from './field.tsx';
import { IfEditable, useField } from './scope.tsx';
import { TextField } from './text-fields.tsx';

/** Whether this part of an address lies outside every mark, and has none inside it. */
const isUnmarked = (before: string, part: string): boolean =>
  part.trim() !== '' && !/[[\]]/.test(part) && before.lastIndexOf('[') <= before.lastIndexOf(']');

/** An address, of which a part can be marked as secret. */
export function AddressField({
  placeholder = 'https://',
  ...field
}: FieldProps & { placeholder?: string }): ReactNode {
  const { value, set } = useField<string>(field.at);
  const input = useRef<HTMLInputElement>(null);
  const [needsSelection, setNeedsSelection] = useState(false);

  function mark(): void {
    const text = value ?? '';
    const [start, end] = [input.current?.selectionStart ?? 0, input.current?.selectionEnd ?? 0];
    const [before, part] = [text.slice(0, start), text.slice(start, end)];
    const canMark = isUnmarked(before, part);
    if (canMark) set(before + markedSecret(part) + text.slice(end));
    setNeedsSelection(!canMark);
    input.current?.focus();
  }

  return (
    <div className="space-y-1">
      <TextField {...field} placeholder={placeholder} inputRef={input} />
      <IfEditable>
        {value && (
          <Button look="quiet" small icon={LockKeyhole} onClick={mark}>
            {t('Mark the selected part as secret')}
          </Button>
        )}
      </IfEditable>
      {needsSelection && (
        <p role="status" className="text-muted text-xs">
          {t('First select the key or token in the address. Once saved, nobody can read it.')}
        </p>
      )}
    </div>
  );
}
