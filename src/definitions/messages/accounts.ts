import { defineMessages } from './template.ts';

export const accounts = defineMessages({});
