import { defineMessages } from './template.ts';

export const tables = defineMessages({});
