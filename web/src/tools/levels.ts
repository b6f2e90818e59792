import type { Level } from '../../../src/definitions/entry-meta.ts';
import type { Phrase } from '../words/t.ts';

/** From the lowest. */
export const LEVELS: Record<Level, Phrase> = {
  none: 'No access',
  use: 'Use, without seeing its content',
  read: 'Read',
  edit: 'Edit',
};

export const PERSONAL_LEVELS: Record<Level, Phrase> = { ...LEVELS, none: 'Only what everyone has' };
