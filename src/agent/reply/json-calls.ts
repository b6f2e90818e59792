/** Calls written as JSON objects, as in `{"name": "search", "arguments": {…}}`. */

import { isObject, type Json } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { parseLooseJson, unfence } from './loose-json.ts';
import { firstListed, pythonCalls } from './python-calls.ts';
import type { Fault, WrittenCall, WrittenCalls } from './reading.ts';

const NAME_KEYS = ['name', 'tool', 'action', 'function', 'tool_name'];
const INPUT_KEYS = ['arguments', 'parameters', 'args', 'input', 'tool_input', 'action_input'];
const KNOWN_KEYS = new Set([...NAME_KEYS, ...INPUT_KEYS, 'id', 'type', 'tool_calls']);
const STARTS_LIKE_CALL = /^[[\s]*\{\s*["']?(?:name|tool|action)["']?\s*:\s*["']([\w.-]+)/;

const NOT_A_JSON_CALL: Fault = { fault: reason('replies.notJsonCall') };

export type IsTool = (name: string) => boolean;

function toCall(value: Json, isTool: IsTool): WrittenCall | undefined {
  if (!isObject(value)) return undefined;
  if (isObject(value.function)) return toCall(value.function, isTool);
  const tool = NAME_KEYS.map((key) => value[key]).find((name) => typeof name === 'string');
  if (tool === undefined || !Object.keys(value).every((key) => KNOWN_KEYS.has(key))) return undefined;
  if (!isTool(tool) && !isObject(value.arguments)) return undefined;
  const input = INPUT_KEYS.map((key) => value[key]).find((given) => given !== undefined);
  return { tool, input: input === undefined ? { form: 'missing' } : { form: 'json', value: input } };
}

function toCalls(value: Json | undefined, isTool: IsTool): WrittenCalls | undefined {
  if (isObject(value) && Array.isArray(value.tool_calls) && Object.keys(value).length === 1) {
    return toCalls(value.tool_calls, isTool);
  }
  const items = Array.isArray(value) ? value : [value ?? null];
  const calls = items.flatMap((item) => toCall(item, isTool) ?? []);
  return calls.length === items.length ? { calls } : undefined;
}

/** Reads JSON, or a Python list, that a tag or a mark has announced as calls. */
export function announcedCalls(text: string): WrittenCalls | Fault {
  const inside = unfence(text.trim());
  if (firstListed(inside) !== undefined) return pythonCalls(inside);
  return toCalls(parseLooseJson(inside), () => true) ?? NOT_A_JSON_CALL;
}

/** Whether no call starts with `head`, whatever follows. */
export function startsLikeData(head: string): boolean {
  const key = /^\[?\s*\{\s*["']?(\w+)\W/.exec(head)?.[1];
  return key === undefined ? /^\[\s*(?:[^\w\s{]|[\w.-]+[^\w.(-])/.test(head) : !KNOWN_KEYS.has(key);
}

/** Reads JSON that nothing announced. Undefined when it is data, and not an attempt at a call. */
export function bareCalls(text: string, isTool: IsTool): WrittenCalls | Fault | undefined {
  if (!/name|tool|action|function/.test(text)) return undefined;
  const value = parseLooseJson(text);
  if (value === undefined)
    return isTool(STARTS_LIKE_CALL.exec(text)?.[1] ?? '') ? NOT_A_JSON_CALL : undefined;
  const written = toCalls(value, isTool);
  if (written?.calls.length === 0) return undefined;
  return written?.calls.every((call) => call.input.form !== 'missing') ? written : undefined;
}
