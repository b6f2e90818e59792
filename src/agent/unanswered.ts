/** What a conversation's history says of a step that ended without an answer. */
import { asText } from '../definitions/json.ts';
import type { Call, Status } from '../definitions/records.ts';
import { clip } from '../definitions/text.ts';
import type { Message } from '../definitions/values.ts';

const NOTED_INPUT_CHARS = 500;

const REASONS = {
  aborted: 'The user stopped this reply.',
  awaiting_approval: 'This reply ended at a call that needs approval, which was not made.',
  max_iterations: 'This reply reached its limit of iterations.',
  failed: 'This reply failed.',
  errored: 'This reply broke off, because the model could not be reached.',
  interrupted: 'This reply broke off, because the server stopped.',
} satisfies Record<Exclude<Status, 'answered'>, string> & Record<string, string>;

const WITHDRAWN = 'The request is withdrawn: I will not act on it unless I am asked again.';

export interface UnansweredStep {
  status: keyof typeof REASONS;
  /** The part of its answer that had been written. */
  partialOutput?: string | undefined;
  /** Those of its calls that the history does not show already. */
  toolsUsed: readonly Call[];
}

export const isUnanswered = (status: string): status is UnansweredStep['status'] => status in REASONS;

/**
 * The agent's last turn in such a step. Without one, the model would read the request and the next one as a single
 * message, and carry out both.
 */
export function closingMessage({ status, partialOutput, toolsUsed }: UnansweredStep): Message {
  const calls = toolsUsed
    .filter(({ notMade }) => !notMade)
    .map(
      (call) => `\n${call.tool} ${clip(asText(call.input), NOTED_INPUT_CHARS)} (result: ${resultOf(call)})`,
    );
  const made = calls.length > 0 ? ` These calls had been made, and are not undone:${calls.join('')}` : '';
  const note = `[${REASONS[status]} ${WITHDRAWN}${made}]`;
  return { role: 'assistant', content: partialOutput ? `${partialOutput}\n\n${note}` : note };
}

function resultOf({ ok, effectUnknown, unfinished }: Call): string {
  if (ok) return 'succeeded';
  return effectUnknown || unfinished ? 'unknown, so it may have taken effect' : 'failed';
}

/** Stands in for the lost history of a step: the request, and a note on how the step ended. */
export function turnsOf(input: string, step: UnansweredStep): Message[] {
  // The request may be the very thing that the model refuses, so it is kept only if a call was made.
  if (step.status === 'errored' && step.toolsUsed.every(({ notMade }) => notMade)) return [];
  return [{ role: 'user', content: input }, closingMessage(step)];
}
