import type { StepStatus } from '../../definitions/api/live.ts';
import { partOf, primary, required } from '../store/columns.ts';
import type { Trx } from '../store/tables.ts';
import type { ApprovalStatus, CallOutcome, StepSource } from './record.ts';

export interface LiveTables {
  conversations: {
    id: string;
    organisation_id: string;
    member_id: string;
    agent_id: string;
    agent: string;
    /** Sealed: the start of its first message. */
    title: string;
    /** Sealed: its messages, as the model is sent them. */
    history: string;
    step_count: number;
    /** The size of its steps' records. */
    bytes: number;
    created_at: string;
    updated_at: string;
  };
  /** The steps of chats, of virtual employees and of the chat-completions route. */
  live_steps: {
    id: string;
    organisation_id: string;
    source: StepSource;
    conversation_id: string | null;
    employee_id: string | null;
    /** Who asked. Null for an employee's work, which is no one person's. */
    member_id: string | null;
    agent_id: string;
    agent: string;
    status: StepStatus;
    /** While it runs: the token of its lease, and when the lease expires. */
    holder: string | null;
    held_until: string | null;
    /** 1 if, since it began or last paused, it has begun a call that must not be made twice. */
    has_claimed: number;
    /** 1 once someone has asked for it to be stopped. Its holder looks for that. */
    stop_asked: number;
    /** The approval that it waits for, or that it last went on from. */
    approval_id: string | null;
    /** Sealed: all of it, and what a list shows of it. */
    record: string;
    summary: string;
    /** The hash of a webhook's Idempotency-Key, or of what a chat-completions client's user had said. */
    request_key: string | null;
    created_at: string;
    finished_at: string | null;
  };
  approvals: {
    id: string;
    organisation_id: string;
    step_id: string;
    member_id: string | null;
    status: ApprovalStatus;
    /** Sealed: what is asked. */
    request: string;
    /** Sealed: the paused step. Null once it has gone on. */
    pending: string | null;
    /** Sealed. */
    verdict: string | null;
    outcome: CallOutcome | null;
    created_at: string;
  };
}

export async function createLiveTables({ schema }: Trx): Promise<void> {
  await schema
    .createTable('conversations')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('member_id', 'text', partOf('members'))
    .addColumn('agent_id', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('history', 'text', required)
    .addColumn('step_count', 'integer', required)
    .addColumn('bytes', 'integer', required)
    .addColumn('created_at', 'text', required)
    .addColumn('updated_at', 'text', required)
    .execute();
  await schema
    .createTable('live_steps')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('source', 'text', required)
    .addColumn('conversation_id', 'text', (column) =>
      column.references('conversations.id').onDelete('cascade'),
    )
    .addColumn('employee_id', 'text', (column) => column.references('entries.id').onDelete('cascade'))
    .addColumn('member_id', 'text')
    .addColumn('agent_id', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('holder', 'text')
    .addColumn('held_until', 'text')
    .addColumn('has_claimed', 'integer', required)
    .addColumn('approval_id', 'text')
    .addColumn('record', 'text', required)
    .addColumn('summary', 'text', required)
    .addColumn('request_key', 'text')
    .addColumn('created_at', 'text', required)
    .addColumn('finished_at', 'text')
    .addUniqueConstraint('live_steps_once', ['employee_id', 'request_key'])
    .execute();
  await schema
    .createTable('approvals')
    .addColumn('id', 'text', primary)
    .addColumn('organisation_id', 'text', partOf('organisations'))
    .addColumn('step_id', 'text', partOf('live_steps'))
    .addColumn('member_id', 'text')
    .addColumn('status', 'text', required)
    .addColumn('request', 'text', required)
    .addColumn('pending', 'text')
    .addColumn('verdict', 'text')
    .addColumn('outcome', 'text')
    .addColumn('created_at', 'text', required)
    .execute();

  const indexes: [keyof LiveTables, ...string[]][] = [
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
    await schema
      .createIndex(`${table}_by_${columns.join('_')}`)
      .on(table)
      .columns(columns)
      .execute();
}

export async function addStopping({ schema }: Trx): Promise<void> {
  await schema
    .alterTable('live_steps')
    .addColumn('stop_asked', 'integer', (column) => column.notNull().defaultTo(0))
    .execute();
}

export async function addLiveIndexes({ schema }: Trx): Promise<void> {
  await schema
    .createIndex('conversations_by_use')
    .on('conversations')
    .columns(['member_id', 'updated_at', 'id'])
    .execute();
  await schema
    .createIndex('live_steps_by_request')
    .on('live_steps')
    .columns(['member_id', 'request_key', 'id'])
    .execute();
}
