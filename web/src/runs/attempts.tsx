/** A run's attempts beside the one that is open. Only the rows in sight are drawn. */

import { useVirtualizer } from '@tanstack/react-virtual';
import { X } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react';
import type { PlacedAttempt, RunView } from '../../../src/definitions/api/runs.ts';
import { wentWrong } from '../../../src/definitions/pass-rate.ts';
import { type Address, api } from '../api/address.ts';
import { type Pages, useOptional, usePages } from '../api/queries.ts';
import { phrased, Select } from '../form/choice-fields.tsx';
import { useInAddress } from '../ui/address.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Empty } from '../ui/states.tsx';
import { duration } from '../words/format.ts';
import { t } from '../words/t.ts';
import { AttemptView, OUTCOMES, OutcomeIcon } from './attempt-view.tsx';
import { isActive, POLL_MS } from './status.tsx';

const ROW_PX = 40;
const PAGE = 500;
/** The next page is asked for this many rows before the end. */
const AHEAD = 250;

const nameOf = ({ scenario, repeat }: PlacedAttempt, run: RunView): string =>
  run.repeat > 1 ? `${scenario} #${repeat}` : scenario;

export function Attempts({ run }: { run: RunView }): ReactNode {
  const [status, setStatus] = useInAddress('status');
  const [scenario, setScenario] = useInAddress('scenario');
  const filter = new URLSearchParams({ ...(status && { status }), ...(scenario && { scenario }) });
  return (
    <Card
      flush
      title={t('Attempts')}
      actions={
        <>
          {scenario && (
            <Button icon={X} onClick={() => setScenario(undefined)}>
              {scenario}
            </Button>
          )}
          <Select
            bare
            label={t('Show')}
            blank={t('All attempts')}
            options={phrased(OUTCOMES)}
            value={status}
            onChange={(chosen) => setStatus(chosen || undefined)}
          />
        </>
      }
    >
      <ListAndOne
        key={String(filter)}
        run={run}
        address={api('/runs/{id}/attempts', { ...Object.fromEntries(filter), id: run.id })}
      />
    </Card>
  );
}

function ListAndOne({ run, address }: { run: RunView; address: Address<'/runs/{id}/attempts'> }): ReactNode {
  const attempts = usePages(address, { limit: PAGE, poll: () => isActive(run) && 2 * POLL_MS });
  const [chosen, choose] = useInAddress('attempt');
  const { items } = attempts;
  const listed = items.find(({ position }) => String(position) === chosen);
  const needsReading = chosen !== undefined && !listed && !address.includes('?');
  const unlisted = useOptional(
    needsReading
      ? api('/runs/{id}/attempts/{position}', { id: run.id, position: Number(chosen) })
      : undefined,
    { mayBeMissing: true },
  );
  const open = listed ?? unlisted ?? items.find(wentWrong) ?? items[0];
  if (!open) return <Empty title={isActive(run) ? t('Waiting for attempts to finish…') : t('No attempts')} />;
  return (
    <div className="md:flex">
      <List run={run} attempts={attempts} open={open} onOpen={({ position }) => choose(String(position))} />
      <div className="flex-1 space-y-4 p-4">
        <div className="flex flex-wrap items-center gap-2">
          <OutcomeIcon status={open.status} />
          <h3 className="wrap-anywhere font-semibold">{nameOf(open, run)}</h3>
          {open.tags?.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </div>
        <AttemptView key={open.position} runId={run.id} attempt={open} />
      </div>
    </div>
  );
}

/** A row that stays in sight is not drawn again as the list scrolls. */
const Summary = memo(({ attempt, run }: { attempt: PlacedAttempt; run: RunView }) => (
  <>
    <OutcomeIcon status={attempt.status} />
    <span className="flex-1 truncate">{nameOf(attempt, run)}</span>
    <span className="shrink-0 text-muted text-xs tabular-nums">{duration(attempt.durationMs)}</span>
  </>
));

interface ListProps {
  run: RunView;
  attempts: Pages<PlacedAttempt>;
  open: PlacedAttempt;
  onOpen(attempt: PlacedAttempt): void;
}

function List({ run, attempts: { items, more, isLoadingMore }, open, onOpen }: ListProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 10,
  });
  const inSight = rows.getVirtualItems();
  const isNearEnd = (inSight.at(-1)?.index ?? 0) > items.length - AHEAD;
  useEffect(() => {
    if (isNearEnd && !isLoadingMore) more?.();
  }, [isNearEnd, isLoadingMore, more]);

  function step(event: KeyboardEvent): void {
    const index =
      items.indexOf(open) +
      ({ ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key] ?? Number.NaN);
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
      onKeyDown={step}
      className="max-h-64 shrink-0 overflow-y-auto max-md:border-b md:max-h-[42rem] md:w-2/5 md:max-w-sm md:border-r"
    >
      <div className="relative" style={{ height: rows.getTotalSize() }}>
        {inSight.map(({ index, start }) => {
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
              style={{ height: ROW_PX, top: start }}
            >
              <Summary attempt={attempt} run={run} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
