/** How a person says that a part of an address is a secret: `https://api.example/bot[secret:123:abc]/send`. */

/** Stands where a secret was. Sent back in a save, it keeps that secret. */
export const HIDDEN = '[secret]';
export const MARK_START = '[secret:';

const MARKED = /\[secret:([^\]]*)\]/g;

export const markedSecret = (part: string): string => `${MARK_START}${part}]`;

/** The address as it is sent, and the parts that were marked. */
export const readMarks = (address: string): { text: string; parts: string[] } => ({
  text: address.replace(MARKED, '$1'),
  parts: [...address.matchAll(MARKED)].map(([, part = '']) => part),
});
