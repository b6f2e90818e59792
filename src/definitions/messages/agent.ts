import { defineMessages } from './template.ts';

export const agent = defineMessages({});
