/** Where a run or a trial on the server stands, and how the app follows it. */
import type { ReactNode } from 'react';
import type {
  PlacedAttempt,
  RunRow,
  RunStatus,
  RunView,
  TrialRow,
} from '../../../src/definitions/api/runs.ts';
import { api } from '../api/address.ts';
import { type Pages, usePages } from '../api/queries.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { moment } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';
import type { ShownRun } from './views/shown.ts';

export const POLL_MS = 1000;

export const isActive = ({ status }: { status: RunStatus }): boolean =>
  status === 'queued' || status === 'running';

export const whileActive = (run: { status: RunStatus }): number | false => isActive(run) && POLL_MS;

/** A list is also read again now and then, since a schedule or another person may add to it. */
export const whileAnyIsActive = (runs: { status: RunStatus }[]): number =>
  runs.some(isActive) ? 2 * POLL_MS : 30_000;

const STATUSES: Record<RunStatus, [Phrase, Tone]> = {
  queued: ['Queued', 'plain'],
  running: ['Running', 'accent'],
  finished: ['Finished', 'plain'],
  cancelled: ['Cancelled', 'unsure'],
  failed: ['Could not finish', 'bad'],
};

export function RunBadge({ status }: { status: RunStatus }): ReactNode {
  const [phrase, tone] = STATUSES[status];
  return <Badge tone={tone}>{t(phrase)}</Badge>;
}

export const startOf = ({ startedAt, startedBy }: RunRow | TrialRow): string =>
  `${moment(startedAt)} · ${startedBy.type === 'member' ? startedBy.name : t('By its schedule')}`;

/** The views take `cancelled` to mean that a run ended early. The server does not set it on a run that failed. */
export const shownRun = (run: RunView): ShownRun =>
  run.status === 'failed' ? { ...run, cancelled: true } : run;

/** A run's attempts, a page at a time. They are read again while it is under way. */
export const useAttempts = (
  run: RunRow,
  filter: { status?: string; scenario?: string } = {},
): Pages<PlacedAttempt> =>
  usePages(api('/runs/{id}/attempts', { id: run.id, ...filter }), {
    limit: 500,
    poll: () => isActive(run) && 2 * POLL_MS,
  });
