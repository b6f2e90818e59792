/** The SDK parses and writes JSON itself, so it can neither be given a long number nor be trusted with one. */

import { isObject, mapLongNumbers } from '../../definitions/json.ts';
import { mask } from '../../definitions/masked-json.ts';
import { mayBeRounded } from '../../definitions/numbers.ts';
import { type Reason, reason } from '../../definitions/reason.ts';

/** Where providers put the arguments of a call as an object: Gemini, and Anthropic. */
export const ARGUMENT_KEYS = ['args', 'input'];

export interface NumberHandling {
  /** Makes the arguments of an earlier call fit for the SDK. */
  call<Value>(input: Value): Value;
  schema<Value>(schema: Value): Value;
  /** Says what the model has to do differently, if the SDK has rounded an argument in this part of its reply. */
  faultIn(parsed: unknown): Reason | undefined;
}

/** For a model whose `fetch` is Ensayo's, which puts back what is masked. */
export const masked: NumberHandling = { call: mask, schema: mask, faultIn: () => undefined };

/** For a model that the user made. A long number goes as text, which the tool's schema turns back into a number. */
export const unmasked: NumberHandling = {
  call: <Value>(input: Value) => mapLongNumbers(input, String) as Value,
  schema: <Value>(schema: Value) => mapLongNumbers(schema, Number) as Value,
  faultIn: (parsed) => (hasRoundedArgument(parsed, false) ? reason('replies.numberRounded') : undefined),
};

function hasRoundedArgument(value: unknown, isArgument: boolean): boolean {
  if (typeof value === 'number') return isArgument && mayBeRounded(value);
  if (!Array.isArray(value) && !isObject(value)) return false;
  // Some providers repeat the request's tools in a reply, and their schemas hold no argument.
  return Object.entries(value).some(
    ([key, item]) =>
      (isArgument || key !== 'tools') && hasRoundedArgument(item, isArgument || ARGUMENT_KEYS.includes(key)),
  );
}
