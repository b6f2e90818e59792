import type { ReactNode } from 'react';
import { useAll } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Described } from '../ui/table.tsx';
import { moment } from '../words/format.ts';
import { say, t } from '../words/t.ts';

/** Gives, for an entry's name, when it is next due, and why it did not start the last time. */
export function useNextTimes(kind: 'evaluations' | 'employees'): (name: string) => ReactNode {
  const all = useAll('/schedules');
  return (name) => {
    const { nextDueAt, paused, lastProblem, lastProblemData } =
      all.find((each) => each.kind === kind && each.name === name) ?? {};
    return (
      <Described text={lastProblem && say(lastProblemData, lastProblem)}>
        {nextDueAt && !paused ? (
          moment(nextDueAt)
        ) : (
          <span className="text-muted">{paused ? t('Paused') : t('No schedule')}</span>
        )}
        {lastProblem && <Badge tone="bad">{t('It did not start last time')}</Badge>}
      </Described>
    );
  };
}
