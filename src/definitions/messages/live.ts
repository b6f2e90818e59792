import { defineMessages } from './template.ts';

export const live = defineMessages({});
