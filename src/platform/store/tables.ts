/**
 * Every table. Both stores hold only text, integers and bytes. JSON is kept as text, in which NUL and half a
 * surrogate pair are escaped; a column of plain text takes only what `label` has checked.
 */

import type { Kysely, Transaction } from 'kysely';
import type * as access from '../access/tables.ts';
import type * as accounts from '../accounts/tables.ts';
import type * as audit from '../audit/tables.ts';
import type * as connectors from '../connectors/tables.ts';
import type * as entries from '../entries/tables.ts';
import type * as files from '../files/tables.ts';
import type * as live from '../live/tables.ts';
import type * as notices from '../notices/tables.ts';
import type * as runs from '../runs/tables.ts';
import type * as schedules from '../schedules/tables.ts';
import type * as tasks from '../tasks/tables.ts';
import type { RowOf } from './schema.ts';

export interface Tables {
  /** Single values about the whole store. */
  meta: { key: string; value: string };
  organisations: RowOf<typeof access.organisations>;
  members: RowOf<typeof access.members>;
  api_keys: RowOf<typeof access.apiKeys>;
  audit: RowOf<typeof audit.audit>;
  entries: RowOf<typeof entries.entries>;
  deleted_tools: RowOf<typeof entries.deletedTools>;
  people: RowOf<typeof accounts.people>;
  credentials: RowOf<typeof accounts.credentials>;
  sessions: RowOf<typeof accounts.sessions>;
  links: RowOf<typeof accounts.links>;
  guesses: RowOf<typeof accounts.guesses>;
  runs: RowOf<typeof runs.runs>;
  run_details: RowOf<typeof runs.runDetails>;
  run_tracks: RowOf<typeof runs.runTracks>;
  run_scores: RowOf<typeof runs.runScores & typeof runs.addedToRunScores>;
  run_spending: RowOf<typeof runs.runSpending>;
  attempts: RowOf<typeof runs.attempts & typeof runs.addedToAttempts>;
  trials: RowOf<typeof runs.trials>;
  notices: RowOf<typeof notices.notices & typeof notices.addedToNotices>;
  notice_states: RowOf<typeof notices.noticeStates>;
  conversations: RowOf<typeof live.conversations>;
  live_steps: RowOf<typeof live.liveSteps & typeof live.addedToLiveSteps>;
  approvals: RowOf<typeof live.approvals>;
  connector_versions: RowOf<typeof connectors.connectorVersions>;
  connector_offers: RowOf<typeof connectors.connectorOffers>;
  publications: RowOf<typeof connectors.publications>;
  uploads: RowOf<typeof files.uploads> & { content: Buffer };
  run_uploads: RowOf<typeof files.runUploads>;
  schedules: RowOf<typeof schedules.schedules & typeof schedules.addedToSchedules>;
  tasks: RowOf<typeof tasks.tasks & typeof tasks.addedToTasks>;
}

/** Inside a transaction, use only its own `Trx`: SQLite has one connection, and `Db` would wait for it for ever. */
export type Db = Kysely<Tables>;
export type Trx = Transaction<Tables>;
