import { defineMessages } from './template.ts';

export const entries = defineMessages({});
