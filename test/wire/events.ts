/** What the wire formats share. A reply is `{ thinking, text, calls, cutOff, usage }`. */
export const SIGNATURE = 'c2lnbmVk';

export const data = (value) => `data: ${JSON.stringify(value)}\n\n`;
export const event = (type, value) => `event: ${type}\n${data({ type, ...value })}`;
export const pieces = (text = '') => text.match(/.{1,7}/gsu) ?? [];
