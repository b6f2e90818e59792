import type { StepStatus } from '../../definitions/api/live.ts';
import { constrained, integer, nullable, partOf, primary, text } from '../store/schema.ts';
import type { ApprovalStatus, CallOutcome, StepSource } from './record.ts';

export const conversations = {
  id: primary,
  organisation_id: partOf('organisations'),
  member_id: partOf('members'),
  agent_id: text(),
  agent: text(),
  /** Sealed: the start of its first message. */
  title: text(),
  /** Sealed: its messages, as the model is sent them. */
  history: text(),
  step_count: integer(),
  /** The size of its steps' records. */
  bytes: integer(),
  created_at: text(),
  updated_at: text(),
};

/** The steps of chats, of virtual employees and of the chat-completions route. */
export const liveSteps = {
  id: primary,
  organisation_id: partOf('organisations'),
  source: text<StepSource>(),
  conversation_id: nullable(partOf('conversations')),
  employee_id: nullable(partOf('entries')),
  /** Who asked. Null for an employee's work, which is no one person's. */
  member_id: nullable(text()),
  agent_id: text(),
  agent: text(),
  status: text<StepStatus>(),
  /** While it runs: the token of its lease, and when the lease expires. */
  holder: nullable(text()),
  held_until: nullable(text()),
  /** 1 if, since it began or last paused, it has begun a call that must not be made twice. */
  has_claimed: integer(),
  /** The approval that it waits for, or that it last went on from. */
  approval_id: nullable(text()),
  /** Sealed: all of it, and what a list shows of it. */
  record: text(),
  summary: text(),
  /** The hash of a webhook's Idempotency-Key, or of what a chat-completions client's user had said. */
  request_key: nullable(text()),
  created_at: text(),
  finished_at: nullable(text()),
};

export const addedToLiveSteps = {
  /** 1 once someone has asked for it to be stopped. Its holder looks for that. */
  stop_asked: constrained(integer(), (column) => column.defaultTo(0)),
};

export const approvals = {
  id: primary,
  organisation_id: partOf('organisations'),
  step_id: partOf('live_steps'),
  member_id: nullable(text()),
  status: text<ApprovalStatus>(),
  /** Sealed: what is asked. */
  request: text(),
  /** Sealed: the paused step. Null once it has gone on. */
  pending: nullable(text()),
  /** Sealed. */
  verdict: nullable(text()),
  outcome: nullable(text<CallOutcome>()),
  created_at: text(),
};
