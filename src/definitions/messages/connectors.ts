import { defineMessages } from './template.ts';

export const connectors = defineMessages({});
