import { writeJson } from '../../src/definitions/json.ts';

/**
 * What the wire formats share. A reply is `{ thinking, text, calls, cutOff, usage, counts }`, where
 * `counts` adds to the format's own fields of usage. A format's `filterReason` is
 * its word for a reply that was cut off, and then its word for one that a filter stopped.
 */
export const SIGNATURE = 'c2lnbmVk';

export const data = (value) => `data: ${writeJson(value)}\n\n`;
export const event = (type, value) => `event: ${type}\n${data({ type, ...value })}`;
export const pieces = (text = '') => text.match(/.{1,7}/gsu) ?? [];
