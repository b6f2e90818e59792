import type { Changes, Summary } from '../../definitions/records.ts';
import type { Platform } from '../platform.ts';
import type { Trx } from '../store/tables.ts';
import type { Starter } from './run.ts';

export interface EndedRun {
  id: string;
  organisationId: string;
  /** The evaluation may have been deleted since, and another have its name. */
  evaluationId: string;
  evaluation: string;
  status: 'finished' | 'failed';
  startedBy: Starter;
  /** It has only some of the evaluation's scenarios. */
  isPartial: boolean;
  summary: Summary;
  /** Since the evaluation's last whole run, if it had one. */
  changes: Changes | undefined;
  /** Why it failed. This may name tools that not everyone may read. */
  error: string | undefined;
}

/** Called once for each run that finishes or fails, in the transaction that says so. Never for a trial's runs. */
export async function onRunEnded(_platform: Platform, _trx: Trx, _run: EndedRun): Promise<void> {}
