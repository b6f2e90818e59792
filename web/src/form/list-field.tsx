import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../ui/button.tsx';
import { Panel } from '../ui/card.tsx';
import { t } from '../words/t.ts';
import { OwnFaults } from './field.tsx';
import { AddButton, RemoveButton } from './list-buttons.tsx';
import { type At, IfEditable, Scope, useField } from './scope.tsx';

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
