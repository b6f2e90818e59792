import { ArrowDown, ArrowUp, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Button, IconButton } from '../ui/button.tsx';
import { Panel } from '../ui/card.tsx';
import { t } from '../words/t.ts';
import { named, Select } from './choice-fields.tsx';
import { OwnFaults } from './field.tsx';
import { type At, IfEditable, Scope, useField, useIsReadOnly } from './scope.tsx';

interface Props {
  at: At;
  titleOf(number: number): string;
  addLabel: string;
  blank: unknown;
  /** The order of its items matters. */
  ordered?: boolean;
  /** The fields of one item, in that item's scope. */
  children: ReactNode;
}

export function ListField({ at, titleOf, addLabel, blank, ordered, children }: Props): ReactNode {
  const { value: items = [], path, set } = useField<unknown[]>(at);
  const list = useRef<HTMLDivElement>(null);

  /** The focus goes to the item at `index`, or to the button after the last. */
  function setAndFocus(next: unknown[], index: number): void {
    flushSync(() => set(next));
    const part = list.current?.children[index];
    (part?.querySelector('button') ?? (list.current?.lastElementChild as HTMLElement | null))?.focus();
  }

  const swap = (from: number, to: number): void =>
    setAndFocus(items.with(from, items[to]).with(to, items[from]), to);
  const actionsOf = (index: number): ReactNode => (
    <IfEditable>
      {ordered && index > 0 && (
        <IconButton repeats icon={ArrowUp} label={t('Move up')} onClick={() => swap(index, index - 1)} />
      )}
      {ordered && index < items.length - 1 && (
        <IconButton repeats icon={ArrowDown} label={t('Move down')} onClick={() => swap(index, index + 1)} />
      )}
      <RemoveButton onClick={() => setAndFocus(items.toSpliced(index, 1), items.length)} />
    </IfEditable>
  );
  return (
    <div ref={list} className="space-y-2">
      {[...items.keys()].map((index) => (
        <Panel key={[...path, index].join()} title={titleOf(index + 1)} actions={actionsOf(index)}>
          <Scope at={[at, index].flat()}>
            {children}
            <OwnFaults />
          </Scope>
        </Panel>
      ))}
      <OwnFaults at={at} />
      <AddButton label={addLabel} onClick={() => set([...items, blank])} />
    </div>
  );
}

/** Someone who may not edit the form sees neither this nor `RemoveButton`. */
export function AddButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    !useIsReadOnly() && (
      <Button small icon={Plus} onClick={onClick}>
        {label}
      </Button>
    )
  );
}

export function RemoveButton({ onClick }: { onClick(): void }): ReactNode {
  return !useIsReadOnly() && <IconButton icon={Trash2} label={t('Remove')} onClick={onClick} />;
}

interface ChooseProps {
  label: string;
  names: string[];
  addLabel: string;
  onAdd(name: string): void;
}

/** A select, and a button that adds what is chosen in it. A choice that is no longer offered is forgotten. */
export function ChooseAndAdd({ label, names, addLabel, onAdd }: ChooseProps): ReactNode {
  const [chosen, choose] = useState('');
  if (chosen && !names.includes(chosen)) choose('');
  return (
    <div className="flex flex-wrap items-end gap-2">
      <div className="flex-1 basis-48">
        <Select label={label} options={named(names)} value={chosen} onChange={choose} />
      </div>
      <Button icon={Plus} disabled={!chosen} onClick={() => onAdd(chosen)}>
        {addLabel}
      </Button>
    </div>
  );
}
