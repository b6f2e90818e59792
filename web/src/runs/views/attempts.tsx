/** A run's attempts under their filters, beside the one that is open. */
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PlacedAttempt } from '../../../../src/definitions/api/runs.ts';
import { changeByScenario } from '../../../../src/definitions/findings/changes.ts';
import { wentWrong } from '../../../../src/definitions/pass-rate.ts';
import type { Pages } from '../../api/queries.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Empty, Loading } from '../../ui/states.tsx';
import { t } from '../../words/t.ts';
import { AttemptList, attemptName } from './attempt-list.tsx';
import { ChangeBadge } from './changes.tsx';
import { type Filter, FilterBar, fitsFilter, useMorePages } from './filters.tsx';
import { OUTCOMES, OutcomeIcon } from './outcomes.tsx';
import type { ShownRun } from './shown.ts';

/** The reader's choices that a link can set. `attempt` is the position of the open one. */
export type Selection = Partial<Record<'status' | 'scenario' | 'attempt', string>>;

interface Props {
  run: ShownRun;
  isUnderWay?: boolean;
  attempts: Pages<PlacedAttempt>;
  /** The selected attempt, if it is on a page that has not been loaded. */
  unlisted?: PlacedAttempt | null;
  selection: Selection;
  onSelect(name: keyof Selection, value: string | undefined): void;
  renderAttempt(attempt: PlacedAttempt): ReactNode;
}

export function Attempts(props: Props): ReactNode {
  const { run, isUnderWay, attempts, unlisted, selection, onSelect, renderAttempt } = props;
  const { status, scenario } = selection;
  const [ownFilter, setOwnFilter] = useState<Filter>({});
  const filter = { ...ownFilter, status };
  const changes = changeByScenario(run.changes);
  const flaky = new Set([...(run.figures.flaky ?? []), ...(run.changes?.recovered ?? [])]);

  function fits(attempt: PlacedAttempt): boolean {
    if (scenario && attempt.scenario !== scenario) return false;
    if (filter.onlyChanged && !changes.has(attempt.scenario)) return false;
    if (status !== 'flaky') return fitsFilter(attempt, filter);
    return flaky.has(attempt.scenario) && fitsFilter(attempt, { ...filter, status: undefined });
  }

  function changeFilter(next: Filter): void {
    setOwnFilter(next);
    if (next.status !== status) onSelect('status', next.status || undefined);
  }

  const items = attempts.items.filter(fits);
  useMorePages(attempts, items.length === 0);
  const open =
    items.find(({ position }) => String(position) === selection.attempt) ??
    (unlisted && fits(unlisted) ? unlisted : undefined) ??
    items.find((attempt) => wentWrong(attempt) && changes.get(attempt.scenario) === 'regressed') ??
    items.find(wentWrong) ??
    items[0];
  return (
    <Card
      flush
      title={t('Attempts')}
      actions={
        scenario && (
          <Button small icon={X} onClick={() => onSelect('scenario', undefined)}>
            <span className="wrap-anywhere">{scenario}</span>
          </Button>
        )
      }
    >
      <FilterBar
        filter={filter}
        onChange={changeFilter}
        statuses={flaky.size > 0 ? { ...OUTCOMES, flaky: 'Flaky' } : OUTCOMES}
        attempts={attempts.items}
        changedLabel={changes.size > 0 && t('Only those that changed')}
        tally={attempts.more || isUnderWay ? undefined : [items.length, run.summary.total]}
      />
      {!open && attempts.more && <Loading />}
      {!open && !attempts.more && (
        <Empty title={isUnderWay ? t('Waiting for attempts to finish…') : t('No attempts')} />
      )}
      {open && (
        <div className="md:flex">
          <AttemptList
            key={[scenario, status, filter.tag, filter.text, filter.onlyChanged].join()}
            run={run}
            attempts={{ ...attempts, items }}
            changes={changes}
            open={open}
            onOpen={({ position }) => onSelect('attempt', String(position))}
          />
          <article key={open.position} className="flex-1 space-y-4 p-4 md:border-l">
            <div className="wrap-anywhere flex flex-wrap items-center gap-2">
              <OutcomeIcon status={open.status} />
              <h3 className="font-semibold">{attemptName(open, run)}</h3>
              <ChangeBadge kind={changes.get(open.scenario)} />
              {run.figures.flaky?.includes(open.scenario) && <Badge tone="unsure">{t('Flaky')}</Badge>}
              {[...new Set(open.tags)].map((tag) => (
                <Badge key={tag}>{tag}</Badge>
              ))}
            </div>
            {renderAttempt(open)}
          </article>
        </div>
      )}
    </Card>
  );
}
