import { Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { TrialRow } from '../../../src/definitions/api/runs.ts';
import type { Address } from '../api/address.ts';
import { usePages } from '../api/queries.ts';
import { Badge } from '../ui/badge.tsx';
import { Empty } from '../ui/states.tsx';
import { Described, Table } from '../ui/table.tsx';
import { t } from '../words/t.ts';
import { RunBadge, rateText, startOf, whileAnyIsActive } from './status.tsx';

export const VERDICTS = {
  good_enough: ['Good enough', 'good'],
  worse: ['Worse', 'bad'],
  inconclusive: ['Inconclusive', 'unsure'],
} as const;

type Side = 'baseline' | 'candidate';

/** A candidate's model goes by the name under which it was chosen. */
export const contenderOf = (trial: TrialRow, side: Side): string =>
  [trial[side].agent, (side === 'candidate' && trial.model) || trial[side].model].filter(Boolean).join(' · ');

const cellOf =
  (side: Side) =>
  (trial: TrialRow): ReactNode => (
    <Described text={contenderOf(trial, side)}>{rateText(trial[side].summary)}</Described>
  );

export function TrialsTable({
  address,
}: {
  address: '/trials' | Address<'/evaluations/{name}/trials'>;
}): ReactNode {
  return (
    <Table
      rows={usePages(address, { poll: whileAnyIsActive })}
      keyOf={({ id }) => id}
      empty={
        <Empty
          icon={Scale}
          title={t('No trials yet')}
          text={t('Start one from an evaluation, to see whether a lighter model is good enough.')}
        />
      }
      columns={[
        {
          title: t('Evaluation'),
          cell: (trial) => (
            <Described text={startOf(trial)}>
              <Link className="link" to={`/trials/${trial.id}`}>
                {trial.evaluation}
              </Link>
              {(trial.baseline.scripted || trial.candidate.scripted) && <Badge>{t('Scripted')}</Badge>}
            </Described>
          ),
        },
        {
          title: t('Verdict'),
          cell: ({ verdict, status }) =>
            verdict ? (
              <Badge tone={VERDICTS[verdict][1]}>{t(VERDICTS[verdict][0])}</Badge>
            ) : (
              <RunBadge status={status} />
            ),
        },
        { title: t('Baseline'), cell: cellOf('baseline') },
        { title: t('Candidate'), cell: cellOf('candidate') },
      ]}
    />
  );
}
