import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { Button } from '../ui/button.tsx';
import { t } from '../words/t.ts';
import { Select } from './choice-fields.tsx';

interface Props<Value extends string> extends Omit<ComponentProps<typeof Select<Value>>, 'onChange'> {
  /** What the button that confirms is called. */
  confirm: string;
  /** A choice made with the pointer needs no confirming. Use it for what is easily undone. */
  trustsPointer?: boolean;
  onConfirm(value: Value): void;
}

/** A select whose choice takes effect at once. Arrow keys change a closed select's value, so that needs confirming. */
export function ConfirmedSelect<Value extends string>({
  confirm,
  trustsPointer,
  onConfirm,
  value,
  ...select
}: Props<Value>): ReactNode {
  const [pending, setPending] = useState<Value>();
  const ref = useRef<HTMLDivElement>(null);
  const isByKey = useRef(false);

  /** Hides the buttons, and gives the focus back to the select. */
  function settle(): void {
    setPending(undefined);
    ref.current?.querySelector('select')?.focus();
  }

  function act(chosen: Value): void {
    settle();
    onConfirm(chosen);
  }

  function choose(chosen: Value): void {
    if (chosen === (value ?? '')) setPending(undefined);
    else if (trustsPointer && !isByKey.current) act(chosen);
    else setPending(chosen);
  }

  return (
    <div
      ref={ref}
      className="flex flex-wrap items-end gap-2"
      onKeyDownCapture={() => {
        isByKey.current = true;
      }}
      onPointerDownCapture={() => {
        isByKey.current = false;
      }}
    >
      <div className="flex-1 basis-32">
        <Select {...select} value={pending ?? value} onChange={choose} />
      </div>
      {pending !== undefined && (
        <>
          <Button look="primary" onClick={() => act(pending)}>
            {confirm}
          </Button>
          <Button onClick={settle}>{t('Cancel')}</Button>
        </>
      )}
    </div>
  );
}
