import type { ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Usage } from '../../definitions/records.ts';

export interface AttemptListener extends ReplyListener {
  /** Takes the counts that a server gives while its reply is still coming. */
  usageSoFar?(usage: Usage): void;
}

/** One request. Its errors go on from "The model …", and a TransientError is tried again. */
export type Attempt = (request: ModelRequest, listener: AttemptListener) => Promise<ReplyEnd>;
