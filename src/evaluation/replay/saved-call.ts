/** A real call and its result, as a replay file knows them. */

import * as z from 'zod';
import type { Secrets } from '../../agent/secrets.ts';
import { unlessAborted } from '../../context/abort.ts';
import { lostItsAnswer, withLostAnswer } from '../../context/lost-answer.ts';
import { EnsayoError, reasonOf } from '../../definitions/errors.ts';
import { type Json, toJson } from '../../definitions/json.ts';
import { dataOrText, withData } from '../../definitions/reason.ts';
import { reasonSchema } from '../../definitions/records/values.ts';
import type { CallInterceptor } from '../../simulation/real-calls.ts';

/** What a tool gives may be nested more deeply than anything that a user may write. */
const anyJson = z.custom<Json>((value) => value !== undefined);

export const savedCall = z.strictObject({
  tool: z.string(),
  input: anyJson,
  output: anyJson.optional(),
  error: z
    .strictObject({
      message: z.string(),
      messageData: reasonSchema.optional(),
      /** It tells a tool that was never reached from one that gave an error. */
      code: z.string().optional(),
      /** The call may have been carried out, which the model is told. */
      lostAnswer: z.literal(true).optional(),
    })
    .optional(),
});

export type SavedCall = z.output<typeof savedCall>;

/** Makes each call as usual. A call that times out is recorded as timed out, whatever its tool returns later. */
export const recordingCalls =
  (onResult: (call: SavedCall) => void): CallInterceptor =>
  async ({ tool, input: given, signal }, make) => {
    // The tool may change its input.
    const input = toJson(given);
    let output: Json;
    try {
      output = toJson(await unlessAborted(Promise.resolve(make()), signal));
    } catch (error) {
      const code = error instanceof EnsayoError ? error.code : undefined;
      const lostAnswer = lostItsAnswer(error) || undefined;
      onResult({ tool, input, error: { ...withData('message', reasonOf(error)), code, lostAnswer } });
      throw error;
    }
    onResult({ tool, input, output });
    return output;
  };

/** Gives its output, or throws its error. */
export function replayCall({ output, error }: SavedCall): Json | undefined {
  if (!error) return output;
  const said = dataOrText(error.messageData, error.message);
  const failure = error.code ? new EnsayoError(error.code, said) : new Error(error.message);
  throw error.lostAnswer ? withLostAnswer(failure) : failure;
}

export const hideInCall = ({ tool, input, output, error }: SavedCall, secrets: Secrets): SavedCall => ({
  tool,
  input: secrets.hideInJson(input),
  output: output && secrets.hideInJson(output),
  error: error && {
    ...error,
    messageData: undefined,
    ...withData('message', secrets.hideInReason(dataOrText(error.messageData, error.message))),
  },
});
