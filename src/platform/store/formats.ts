/** What each format of the store adds to the one before. Each feature describes its columns in its own `tables.ts`. */
import { sql } from 'kysely';
import * as access from '../access/tables.ts';
import * as accounts from '../accounts/tables.ts';
import * as audit from '../audit/tables.ts';
import * as connectors from '../connectors/tables.ts';
import * as entries from '../entries/tables.ts';
import * as files from '../files/tables.ts';
import * as live from '../live/tables.ts';
import * as notices from '../notices/tables.ts';
import * as runs from '../runs/tables.ts';
import * as schedules from '../schedules/tables.ts';
import * as tasks from '../tasks/tables.ts';
import { addColumns, bytes, createIndex, tableOf } from './schema.ts';
import type { StoreKind } from './store.ts';
import type { Tables, Trx } from './tables.ts';

/** A migration that has been released never changes. A new one goes at the end. */
export const MIGRATIONS = [toFormat1, toFormat2];

async function toFormat1(trx: Trx, kind: StoreKind): Promise<void> {
  await tableOf(trx, 'organisations', access.organisations).execute();
  await tableOf(trx, 'members', access.members)
    .addUniqueConstraint('members_once', ['organisation_id', 'user_id'])
    .execute();
  await tableOf(trx, 'api_keys', access.apiKeys).execute();
  await createIndex(trx, 'members_of_person', 'members', ['user_id']);
  await createIndex(trx, 'keys_of_member', 'api_keys', ['member_id']);

  await tableOf(trx, 'audit', audit.audit).execute();
  await createIndex(trx, 'audit_in_order', 'audit', ['organisation_id', 'id']);
  await createIndex(trx, 'audit_by_action', 'audit', ['organisation_id', 'action', 'id']);
  await createIndex(trx, 'audit_by_subject', 'audit', ['organisation_id', 'subject', 'id']);

  await tableOf(trx, 'entries', entries.entries)
    .addUniqueConstraint('entries_by_name', ['organisation_id', 'kind', 'name'])
    .execute();

  await tableOf(trx, 'people', accounts.people).execute();
  await tableOf(trx, 'credentials', accounts.credentials)
    .addUniqueConstraint('credentials_once', ['userId', 'providerId'])
    .execute();
  await tableOf(trx, 'sessions', accounts.sessions).execute();
  await createIndex(trx, 'sessions_of_person', 'sessions', ['userId']);
  await tableOf(trx, 'links', accounts.links).execute();
  await tableOf(trx, 'guesses', accounts.guesses).execute();

  await tableOf(trx, 'runs', runs.runs).execute();
  for (const owner of ['organisation', 'evaluation']) {
    await trx.schema
      .createIndex(`runs_by_${owner}`)
      .on('runs')
      .columns([`${owner}_id`, 'id'])
      .where(sql.ref('trial_id'), 'is', null)
      .execute();
  }
  await createIndex(trx, 'runs_by_end', 'runs', ['finished_at']);
  await tableOf(trx, 'run_details', runs.runDetails).execute();
  await tableOf(trx, 'run_tracks', runs.runTracks)
    .addPrimaryKeyConstraint('run_tracks_once', ['run_id', 'number'])
    .execute();
  await tableOf(trx, 'run_scores', runs.runScores)
    .addPrimaryKeyConstraint('run_scores_once', ['run_id', 'scenario'])
    .execute();
  // Attempts have no foreign key: they are deleted after their run, a few at a time.
  await tableOf(trx, 'attempts', runs.attempts)
    .addPrimaryKeyConstraint('attempts_once', ['run_id', 'position'])
    .execute();
  await createIndex(trx, 'attempts_by_status', 'attempts', ['run_id', 'status', 'position']);
  await tableOf(trx, 'trials', runs.trials).execute();
  await createIndex(trx, 'trials_by_organisation', 'trials', ['organisation_id', 'id']);
  await createIndex(trx, 'trials_by_evaluation', 'trials', ['evaluation_id', 'id']);

  await tableOf(trx, 'notices', notices.notices).execute();
  await createIndex(trx, 'notices_by_run', 'notices', ['run_id']);

  await tableOf(trx, 'conversations', live.conversations).execute();
  await tableOf(trx, 'live_steps', live.liveSteps)
    .addUniqueConstraint('live_steps_once', ['employee_id', 'request_key'])
    .execute();
  await tableOf(trx, 'approvals', live.approvals).execute();
  const indexes: [keyof Tables, ...string[]][] = [
    ['conversations', 'member_id', 'id'],
    ['live_steps', 'conversation_id', 'id'],
    ['live_steps', 'employee_id', 'id'],
    ['live_steps', 'employee_id', 'finished_at'],
    ['live_steps', 'source', 'finished_at'],
    ['approvals', 'organisation_id', 'id'],
    ['approvals', 'organisation_id', 'status', 'id'],
    ['approvals', 'step_id'],
  ];
  for (const [table, ...columns] of indexes)
    await createIndex(trx, `${table}_by_${columns.join('_')}`, table, columns);

  await tableOf(trx, 'connector_versions', connectors.connectorVersions).execute();
  await createIndex(trx, 'connector_versions_in_order', 'connector_versions', ['entry_id', 'id']);
  await tableOf(trx, 'connector_offers', connectors.connectorOffers).execute();
  await tableOf(trx, 'publications', connectors.publications).execute();

  // The content is encrypted. It comes last, so that SQLite reads the other columns without going through it.
  await tableOf(trx, 'uploads', { ...files.uploads, content: bytes(kind) })
    .addPrimaryKeyConstraint('uploads_by_hash', ['organisation_id', 'sha256'])
    .execute();
  await tableOf(trx, 'run_uploads', files.runUploads)
    .addPrimaryKeyConstraint('run_uploads_by_run', ['run_id', 'sha256'])
    .execute();

  await tableOf(trx, 'schedules', schedules.schedules).execute();
  await createIndex(trx, 'schedules_of_organisation', 'schedules', ['organisation_id']);

  await tableOf(trx, 'tasks', tasks.tasks).execute();
  await createIndex(trx, 'tasks_in_line', 'tasks', ['lane', 'turn', 'id']);
  await createIndex(trx, 'tasks_of_organisation', 'tasks', ['organisation_id', 'lane', 'turn']);
  await createIndex(trx, 'tasks_of_subject', 'tasks', ['subject', 'kind']);
}

async function toFormat2(trx: Trx): Promise<void> {
  await addColumns(trx, 'attempts', runs.addedToAttempts);
  await addColumns(trx, 'run_scores', runs.addedToRunScores);
  await tableOf(trx, 'run_spending', runs.runSpending).execute();
  await createIndex(trx, 'run_spending_by_run', 'run_spending', ['run_id']);
  await tableOf(trx, 'notice_states', notices.noticeStates).execute();
  await addColumns(trx, 'notices', notices.addedToNotices);
  await tableOf(trx, 'deleted_tools', entries.deletedTools).execute();
  await createIndex(trx, 'deleted_tools_by_organisation', 'deleted_tools', ['organisation_id']);
  await addColumns(trx, 'live_steps', live.addedToLiveSteps);
  await createIndex(trx, 'conversations_by_use', 'conversations', ['member_id', 'updated_at', 'id']);
  await createIndex(trx, 'live_steps_by_request', 'live_steps', ['member_id', 'request_key', 'id']);
  await addColumns(trx, 'tasks', tasks.addedToTasks);
  await addColumns(trx, 'schedules', schedules.addedToSchedules);
}
