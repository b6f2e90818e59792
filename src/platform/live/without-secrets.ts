/** Hides secrets in all that a live step stores. What a person or a model writes may hold one, just as a tool's output may. */

import type { Secrets } from '../../agent/secrets.ts';
import type { Pending, ToolCall } from '../../definitions/pending.ts';
import type { Call } from '../../definitions/records.ts';
import type { Message } from '../../definitions/values.ts';
import { redactError } from './error-fields.ts';
import type { StepRecord } from './record.ts';

export const redactInput = <Asked extends ToolCall>(call: Asked, secrets: Secrets): Asked => ({
  ...call,
  input: secrets.hideInJson(call.input),
});

export const redactCall = <Made extends Call>(call: Made, secrets: Secrets): Made => ({
  ...redactError(redactInput(call, secrets), (text) => secrets.hideIn(text)),
  ...(call.ok && { output: secrets.hideInJson(call.output) }),
});

export const redactMessages = (messages: readonly Message[], secrets: Secrets): Message[] =>
  messages.map((message) => ({
    ...message,
    content: secrets.hideIn(message.content),
    ...('calls' in message && {
      calls: message.calls?.map((call) => ({ ...call, input: secrets.hideIn(call.input) })),
    }),
  }));

export const redactRecord = (record: StepRecord, secrets: Secrets): StepRecord => ({
  ...redactError(record, (text) => secrets.hideIn(text)),
  input: secrets.hideIn(record.input),
  output: secrets.hideIn(record.output),
  partialOutput: record.partialOutput && secrets.hideIn(record.partialOutput),
  raw: secrets.hideIn(record.raw),
  toolsUsed: record.toolsUsed.map((call) => redactCall(call, secrets)),
});

/** The waiting call is redacted too, so that the input which a person approves is exactly the one that runs. */
export const redactPending = (pending: Pending, secrets: Secrets): Pending => ({
  ...pending,
  call: redactInput(pending.call, secrets),
  toolsUsed: pending.toolsUsed.map((call) => redactCall(call, secrets)),
  frames: pending.frames.map((frame) => ({
    ...frame,
    messages: redactMessages(frame.messages, secrets),
    raw: secrets.hideIn(frame.raw),
    calls: frame.calls.map((call) => redactInput(call, secrets)),
    responses: frame.responses?.map((response) => secrets.hideInJson(response)),
  })),
});
