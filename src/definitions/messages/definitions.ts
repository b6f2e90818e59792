import { defineMessages } from './template.ts';

export const definitions = defineMessages({});
