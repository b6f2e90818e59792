import { defineMessages } from './template.ts';

export const runs = defineMessages({});
