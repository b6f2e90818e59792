import { defineMessages } from './template.ts';

export const reports = defineMessages({});
