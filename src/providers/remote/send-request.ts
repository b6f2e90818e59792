import type { ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Usage } from '../../definitions/records.ts';

export interface UsageListener extends ReplyListener {
  /** Takes the counts that a server gives while its reply is still coming. */
  usageSoFar?(usage: Usage): void;
}

/** Sends one request. It throws the errors of `failures.ts`, of which a TransientError is tried again. */
export type SendRequest = (request: ModelRequest, listener: UsageListener) => Promise<ReplyEnd>;
