/** Native calling, as far as the wire formats agree on it. */
import { asFunction, type ModelRequest } from '../../agent/model.ts';
import { type JsonObject, parseJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import type { NativeCall } from '../../definitions/values.ts';

/** For a call that came without one. */
export const newCallId = (): string => `call_${crypto.randomUUID().slice(0, 8)}`;

/** Servers parse the arguments of earlier calls, and would refuse the whole request for a broken one. */
export const argumentsOf = ({ input }: NativeCall): JsonObject => objectIn(parseJson(input));

/** The field `tools`, as OpenAI and Ollama take it. Undefined when there is none to send. */
export function functionTools({ protocol, tools }: ModelRequest): object[] | undefined {
  if (protocol !== 'native' || tools.length === 0) return undefined;
  return tools.map(asFunction);
}
