import { defineMessages } from './template.ts';

export const requests = defineMessages({});
