/** A tool's output is cleared as it arrives. What a person or a model writes may hold a secret too. */

import type { Secrets } from '../../agent/secrets.ts';
import type { Pending, ToolCall } from '../../definitions/pending.ts';
import type { Call } from '../../definitions/records.ts';
import type { Message } from '../../definitions/values.ts';
import { redactError } from './error-fields.ts';
import type { StepRecord } from './record.ts';

export const clearInput = <Asked extends ToolCall>(call: Asked, secrets: Secrets): Asked => ({
  ...call,
  input: secrets.hideInJson(call.input),
});

export const clearCall = <Made extends Call>(call: Made, secrets: Secrets): Made => ({
  ...redactError(clearInput(call, secrets), (text) => secrets.hideIn(text)),
  ...(call.ok && { output: secrets.hideInJson(call.output) }),
});

export const clearMessages = (messages: readonly Message[], secrets: Secrets): Message[] =>
  messages.map((message) => ({
    ...message,
    content: secrets.hideIn(message.content),
    ...('calls' in message && {
      calls: message.calls?.map((call) => ({ ...call, input: secrets.hideIn(call.input) })),
    }),
  }));

export const clearRecord = (record: StepRecord, secrets: Secrets): StepRecord => ({
  ...redactError(record, (text) => secrets.hideIn(text)),
  input: secrets.hideIn(record.input),
  output: secrets.hideIn(record.output),
  partialOutput: record.partialOutput && secrets.hideIn(record.partialOutput),
  raw: secrets.hideIn(record.raw),
  toolsUsed: record.toolsUsed.map((call) => clearCall(call, secrets)),
});

/** The waiting call is cleared too, so the input that a person is shown is the very one that runs. */
export const clearPending = (pending: Pending, secrets: Secrets): Pending => ({
  ...pending,
  call: clearInput(pending.call, secrets),
  toolsUsed: pending.toolsUsed.map((call) => clearCall(call, secrets)),
  frames: pending.frames.map((frame) => ({
    ...frame,
    messages: clearMessages(frame.messages, secrets),
    raw: secrets.hideIn(frame.raw),
    calls: frame.calls.map((call) => clearInput(call, secrets)),
    responses: frame.responses?.map((response) => secrets.hideInJson(response)),
  })),
});
