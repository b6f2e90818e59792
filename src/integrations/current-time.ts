import type { Tool } from '../agent/tool.ts';
import { failure } from '../definitions/failures.ts';
import { isObject, type Json } from '../definitions/json.ts';
import { quote } from '../definitions/text.ts';

const MINUTE_MS = 60_000;

/** The scenario's moment or else the clock's, in ISO 8601. With a time zone, it is as the clocks there show it. */
export function tellTime(input: Json, { scope }: Parameters<Tool['execute']>[1]): string {
  const now = scope.now ?? `${new Date().toISOString().slice(0, 19)}Z`;
  const timeZone = isObject(input) && typeof input.timeZone === 'string' ? input.timeZone : undefined;
  if (!timeZone) return now;
  const moment = new Date(now);
  const offset = offsetAt(moment, timeZone);
  const [hours = 0, minutes = 0] = offset.slice(1).split(':').map(Number);
  const shiftMs = (offset.startsWith('-') ? -1 : 1) * (hours * 60 + minutes) * MINUTE_MS;
  return new Date(moment.getTime() + shiftMs).toISOString().slice(0, 19) + offset;
}

function offsetAt(moment: Date, timeZone: string): string {
  try {
    const written = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).format(moment);
    return /GMT([+-]\d\d:\d\d)/.exec(written)?.[1] ?? '+00:00';
  } catch {
    throw failure('builtins.notATimeZone', { name: quote(timeZone, 80) });
  }
}
