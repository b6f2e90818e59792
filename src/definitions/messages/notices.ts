import { defineMessages } from './template.ts';

export const notices = defineMessages({});
