/** On the native protocol, a call that was read from a reply's text is kept like one that the provider sent. */

import { writeJson } from '../definitions/json.ts';
import type { ToolCall } from '../definitions/pending.ts';
import type { Message, NativeCall } from '../definitions/values.ts';

/** Gives each call an id of nine letters and digits, as Mistral demands. It depends on `history` alone. */
export function withNativeIds(calls: ToolCall[], history: readonly Message[]): ToolCall[] {
  const taken = new Set(history.map((message) => message.role === 'tool' && message.callId));
  let count = 0;
  const nextId = (): string => {
    let id: string;
    do id = `call${(++count).toString(36).padStart(5, '0')}`;
    while (taken.has(id));
    return id;
  };
  return calls.map((call) => ({ ...call, nativeId: nextId() }));
}

/** Native calling knows only named arguments, so text becomes `{ input }`. */
export const asNativeCall = ({ nativeId = '', tool, input }: ToolCall): NativeCall => ({
  id: nativeId,
  tool,
  input: writeJson(typeof input === 'string' ? { input } : input),
});
