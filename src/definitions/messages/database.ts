import { defineMessages } from './template.ts';

export const database = defineMessages({});
