/** A trial's scenarios, first those on which its two agents differ. Each opens to both conversations, side by side. */
import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PlacedAttempt } from '../../../../src/definitions/api/runs.ts';
import { wentWrong } from '../../../../src/definitions/pass-rate.ts';
import type { Trial } from '../../../../src/definitions/records.ts';
import type { Pages } from '../../api/queries.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { Boundary, Empty } from '../../ui/states.tsx';
import { More, useSome } from '../../ui/table.tsx';
import { percent } from '../../words/format.ts';
import { t } from '../../words/t.ts';
import { type Filter, FilterBar, fitsFilter, useMorePages } from './filters.tsx';
import { OUTCOMES, OutcomeIcon } from './outcomes.tsx';
import { couldNotRun } from './rates.ts';
import { SIDES, type Side } from './shown.ts';

interface Row extends Record<Side, PlacedAttempt[]> {
  scenario: string;
  /** Missing if both agents did equally well. */
  rates?: Trial['differing'][number];
}

/** One side of an open scenario. */
export interface OpenSide {
  side: Side;
  scenario: string;
  isBetter: boolean;
}

interface Props {
  differing: Trial['differing'];
  attempts: Record<Side, Pages<PlacedAttempt>>;
  /** The open scenario. It is the first if this is missing, and none if it is empty. */
  open: string | undefined;
  onOpen(scenario: string): void;
  renderSide(side: OpenSide): ReactNode;
}

function rowsOf({ differing, attempts }: Props): Row[] {
  const emptyRow = (scenario: string): Row => ({ scenario, baseline: [], candidate: [] });
  const rows = new Map<string, Row>(
    differing.map((rates) => [rates.scenario, { ...emptyRow(rates.scenario), rates }]),
  );
  for (const side of ['baseline', 'candidate'] as const) {
    for (const attempt of attempts[side].items) {
      const { scenario } = attempt;
      const row = rows.get(scenario) ?? emptyRow(scenario);
      row[side].push(attempt);
      rows.set(scenario, row);
    }
  }
  return [...rows.values()];
}

export function TrialScenarios(props: Props): ReactNode {
  const { differing, attempts, onOpen, renderSide } = props;
  const [filter, setFilter] = useState<Filter>({ onlyChanged: differing.length > 0 });
  const isNarrowed = Boolean(filter.text || filter.status || filter.tag);

  function fits({ rates, baseline, candidate }: Row): boolean {
    if (filter.onlyChanged && !rates) return false;
    return !isNarrowed || [...baseline, ...candidate].some((attempt) => fitsFilter(attempt, filter));
  }

  const rows = rowsOf(props);
  const fitting = rows.filter(fits);
  const some = useSome(fitting, 20);
  // The trial itself names the scenarios that differ. To find or filter any other, its attempts have to be loaded.
  const needsMore = isNarrowed || (!filter.onlyChanged && !some.more);
  useMorePages(attempts.baseline, needsMore);
  useMorePages(attempts.candidate, needsMore);
  const open = props.open ?? fitting[0]?.scenario;
  return (
    <Card
      flush
      title={filter.onlyChanged ? t('Where they differ') : t('Scenarios')}
      text={differing.length === 0 ? t('They pass and fail the same scenarios') : undefined}
    >
      <FilterBar
        filter={filter}
        onChange={setFilter}
        statuses={OUTCOMES}
        attempts={attempts.baseline.items}
        changedLabel={differing.length > 0 && t('Only those that differ')}
        tally={attempts.baseline.more || attempts.candidate.more ? undefined : [fitting.length, rows.length]}
      />
      {fitting.length === 0 && <Empty title={t('No scenarios')} />}
      <div className="divide-y">
        {some.items.map((row) => {
          const { scenario, rates } = row;
          const gain = rates ? rates.candidate - rates.baseline : 0;
          return (
            <div key={scenario}>
              <button
                type="button"
                aria-expanded={scenario === open}
                onClick={() => onOpen(scenario === open ? '' : scenario)}
                className="flex w-full flex-wrap items-center gap-2 px-4 py-2.5 text-left hover:bg-page aria-expanded:[&>svg]:rotate-90"
              >
                <ChevronRight className="text-muted" />
                <span className="wrap-anywhere flex-1 basis-32 font-medium">{scenario}</span>
                <Scores of={row} />
              </button>
              {scenario === open && (
                <Boundary>
                  <div className="grid gap-3 px-4 pb-4 md:grid-cols-2">
                    {renderSide({ side: 'baseline', scenario, isBetter: gain < 0 })}
                    {renderSide({ side: 'candidate', scenario, isBetter: gain > 0 })}
                  </div>
                </Boundary>
              )}
            </div>
          );
        })}
      </div>
      <More of={some} />
    </Card>
  );
}

const score = (attempts: PlacedAttempt[]): string =>
  `${attempts.filter(({ status }) => status === 'passed').length}/${attempts.length}`;

function Scores({ of: { rates, baseline, candidate } }: { of: Row }): ReactNode {
  const both = [...baseline, ...candidate];
  const errored = rates?.errored ?? both.filter(({ status }) => status === 'errored').length;
  const isUnchecked = both.every(({ status }) => status === 'unchecked');
  return (
    <>
      {errored > 0 && <Badge tone="unsure">{couldNotRun(errored)}</Badge>}
      {rates ? (
        <Badge tone={rates.candidate < rates.baseline ? 'bad' : 'good'}>
          {percent(rates.baseline)} → {percent(rates.candidate)}
        </Badge>
      ) : (
        <Badge>{isUnchecked ? t('No checks') : `${score(baseline)} → ${score(candidate)}`}</Badge>
      )}
    </>
  );
}

interface SideProps extends OpenSide {
  /** This side's attempts at the scenario. */
  attempts: PlacedAttempt[];
  renderAttempt(attempt: PlacedAttempt): ReactNode;
}

/** With several repeats, it first shows one that passed on the better side, and one that failed on the other. */
export function SideView({ side, isBetter, attempts, renderAttempt }: SideProps): ReactNode {
  const [chosen, choose] = useState<number>();
  const shown =
    attempts.find(({ repeat }) => repeat === chosen) ??
    attempts.find((attempt) => (isBetter ? !wentWrong(attempt) : attempt.status === 'failed')) ??
    attempts.find(wentWrong) ??
    attempts[0];
  return (
    <article className="space-y-3 rounded-lg border bg-page p-3">
      <div className="flex flex-wrap items-center gap-1.5">
        {shown && <OutcomeIcon status={shown.status} />}
        <h3 className="mr-auto font-semibold">{t(SIDES[side])}</h3>
        {attempts.length > 1 &&
          attempts.map(({ repeat, status }) => (
            <Button
              key={repeat}
              small
              look={repeat === shown?.repeat ? 'plain' : 'quiet'}
              aria-pressed={repeat === shown?.repeat}
              onClick={() => choose(repeat)}
            >
              <OutcomeIcon status={status} />#{repeat}
            </Button>
          ))}
      </div>
      {shown ? (
        <div key={shown.repeat}>{renderAttempt(shown)}</div>
      ) : (
        <p className="text-muted">{t('No attempts')}</p>
      )}
    </article>
  );
}
