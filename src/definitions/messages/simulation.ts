import { defineMessages } from './template.ts';

export const simulation = defineMessages({});
