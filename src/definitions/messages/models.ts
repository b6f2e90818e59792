import { defineMessages } from './template.ts';

export const models = defineMessages({});
