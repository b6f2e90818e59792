/** A list of attempts to choose from. Only the rows in sight are drawn, so the length of a run hardly matters. */
import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, memo, type ReactNode, useCallback, useRef } from 'react';
import type { PlacedAttempt } from '../../../../src/definitions/api/runs.ts';
import type { ChangeKind } from '../../../../src/definitions/findings/changes.ts';
import { wentWrong } from '../../../../src/definitions/pass-rate.ts';
import type { Pages } from '../../api/queries.ts';
import { duration } from '../../words/format.ts';
import { say, t } from '../../words/t.ts';
import { ChangeIcon } from './changes.tsx';
import { useMorePages } from './filters.tsx';
import { OutcomeIcon } from './outcomes.tsx';
import type { ShownRun } from './shown.ts';

const ROW_PX = 40;
const ROW_WITH_REASON_PX = 56;
/** The next page is asked for this many rows before the end. */
const ROWS_AHEAD = 250;
const ROWS_BY_KEY: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

export const attemptName = ({ scenario, repeat }: PlacedAttempt, run: ShownRun): string =>
  run.repeat > 1 ? `${scenario} #${repeat}` : scenario;

function whyItWentWrong({ error, errorData, steps }: PlacedAttempt): string {
  if (error) return say(errorData, error);
  const failed = steps.flatMap(({ checks }) => checks).find(({ passed }) => !passed);
  return say(failed?.reasonData, failed?.reason);
}

/** A row that stays in sight is not drawn again as the list scrolls. */
const Row = memo(
  ({ attempt, name, change }: { attempt: PlacedAttempt; name: string; change?: ChangeKind }) => (
    <>
      <OutcomeIcon status={attempt.status} />
      <span className="flex-1 *:block *:truncate">
        <span>{name}</span>
        {wentWrong(attempt) && <span className="text-muted text-xs">{whyItWentWrong(attempt)}</span>}
      </span>
      {change && <ChangeIcon kind={change} />}
      <span className="shrink-0 text-muted text-xs tabular-nums">{duration(attempt.durationMs)}</span>
    </>
  ),
);

interface Props {
  run: ShownRun;
  attempts: Pages<PlacedAttempt>;
  changes: ReadonlyMap<string, ChangeKind>;
  open: PlacedAttempt;
  onOpen(attempt: PlacedAttempt): void;
}

export function AttemptList({ run, attempts, changes, open, onOpen }: Props): ReactNode {
  const { items } = attempts;
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    // The rows' heights are worked out again whenever this function changes.
    getItemKey: useCallback((index: number) => (items[index] as PlacedAttempt).position, [items]),
    estimateSize: (index) => (wentWrong(items[index] as PlacedAttempt) ? ROW_WITH_REASON_PX : ROW_PX),
    overscan: 10,
  });
  const inSight = rows.getVirtualItems();
  useMorePages(attempts, (inSight.at(-1)?.index ?? 0) > items.length - ROWS_AHEAD);

  function moveByKey(event: KeyboardEvent): void {
    const index = items.indexOf(open) + (ROWS_BY_KEY[event.key] ?? Number.NaN);
    if (!items[index]) return;
    event.preventDefault();
    onOpen(items[index]);
    rows.scrollToIndex(index);
  }

  return (
    <div
      ref={scroller}
      role="listbox"
      tabIndex={0}
      aria-label={t('Attempts')}
      aria-activedescendant={
        inSight.some(({ index }) => items[index] === open) ? `attempt-${open.position}` : undefined
      }
      onKeyDown={moveByKey}
      className="max-h-64 shrink-0 overflow-y-auto max-md:border-b md:max-h-[42rem] md:w-2/5 md:max-w-sm print:max-h-[42rem]"
    >
      <div className="relative" style={{ height: rows.getTotalSize() }}>
        {inSight.map(({ index, start, size }) => {
          const attempt = items[index] as PlacedAttempt;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list takes the focus and the keys
            <div
              key={attempt.position}
              id={`attempt-${attempt.position}`}
              role="option"
              aria-selected={attempt === open}
              onClick={() => onOpen(attempt)}
              className="absolute flex w-full cursor-pointer items-center gap-2 px-4 hover:bg-page aria-selected:bg-accent-soft"
              style={{ height: size, top: start }}
            >
              <Row
                attempt={attempt}
                name={attemptName(attempt, run)}
                change={changes.get(attempt.scenario)}
              />
            </div>
          );
        })}
      </div>
    </div>
  );
}
