import { defineMessages } from './template.ts';

export const integrations = defineMessages({});
