/** What a person may do with a stored definition, from the least to the most. */

export const LEVELS = ['none', 'use', 'read', 'edit'] as const;
export type Level = (typeof LEVELS)[number];
